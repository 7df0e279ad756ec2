import type { Call } from '@/lib/contract/call';
import type { Db } from '../database/database';
import type { Topic } from '../events';

/**
 * An event that makes open screens fetch again. List it in its module's `live`, and `publish` it
 * with the change. Browsers learn only which calls to repeat, and those check rights as ever.
 */
export interface LiveTopic extends Topic {
  calls: Call[];
  /** The ids of the people who may see the records that the event names. */
  audience(db: Db, ids: number[]): Promise<number[]>;
}

/** For an event that names people. */
export async function theseUsers(_: Db, ids: number[]): Promise<number[]> {
  return ids;
}
