import { Errno } from '@/lib/contract/errno';
import { Refusal } from '../refusal';

/** Five seconds of a busy morning's calls. */
export const MOST_WAITING = 1000;

const TOO_BUSY = new Refusal(Errno.internal, {
  zh: '服务器繁忙，本次操作未执行，请稍后再试',
  en: 'The server is too busy, and did nothing with this request. Try again shortly.',
});

export type Door = <Result>(firstQuery: () => Promise<Result>) => Promise<Result>;

/**
 * Calls that come faster than they are answered queue for their first query. Past the limit they are
 * refused, so that the queue cannot fill the memory. A slow sender holds no place in it.
 */
export function createDoor(): Door {
  let waiting = 0;
  return (firstQuery) => {
    if (waiting >= MOST_WAITING) throw TOO_BUSY;
    waiting++;
    return firstQuery().finally(() => waiting--);
  };
}
