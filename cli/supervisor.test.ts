import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { supervise } from './supervisor';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

function superviseFakes() {
  const children: { becomeReady(port: number): void; end(cause: string): void }[] = [];
  const ports: (number | undefined)[] = [];
  const supervisor = supervise({
    fork(onReport) {
      let end!: (cause: string) => void;
      const ended = new Promise<string>((resolve) => (end = resolve));
      children.push({ end, becomeReady: (port) => onReport({ type: 'ready', port }) });
      return { ended, stop: async () => end('Stopped.') };
    },
    onPort: (port) => ports.push(port),
    say: () => {},
  });

  /** Ends the running server, and gives the wait until the next one is forked. */
  async function crash() {
    const crashedAt = Date.now();
    children.at(-1)!.end('Crashed.');
    await jest.runAllTimersAsync();
    return Date.now() - crashedAt;
  }
  return { supervisor, children, ports, crash };
}

test('a failed first start is reported, and not tried again', async () => {
  const { supervisor, children, crash } = superviseFakes();
  await Promise.all([expect(supervisor.ready).rejects.toThrow('Crashed.'), crash()]);
  expect(children).toHaveLength(1);
});

test('the wait doubles up to 30 s, and is short again after a healthy minute', async () => {
  const { children, crash } = superviseFakes();
  children[0]!.becomeReady(1);
  const waits = [];
  for (let count = 0; count < 8; count++) waits.push(await crash());
  expect(waits).toEqual([500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
  jest.advanceTimersByTime(60_000);
  expect(await crash()).toBe(500);
});

test('the portal is told of each new port, and of the gap between them', async () => {
  const { supervisor, children, ports } = superviseFakes();
  children[0]!.becomeReady(1);
  supervisor.restart();
  await jest.advanceTimersByTimeAsync(0);
  children[1]!.becomeReady(2);
  expect(ports).toEqual([1, undefined, 2]);
});

test('nothing is started after a stop', async () => {
  const { supervisor, children } = superviseFakes();
  children[0]!.becomeReady(1);
  children[0]!.end('Crashed.');
  await jest.advanceTimersByTimeAsync(100);
  await supervisor.stop();
  await jest.runAllTimersAsync();
  expect(children).toHaveLength(1);
});
