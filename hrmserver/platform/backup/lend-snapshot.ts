/** The embedded database opens in one process only, so a command borrows the server's snapshot. */
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { causeOf, StartupError } from '../startup-error';
import { withSnapshot, type Source } from './snapshot';

/** No login name, which is what else is sent to the folder's holder, looks like this. */
export const SNAPSHOT_REQUEST = '{"command":"snapshot"}';

type Answer = { folder?: string; failure?: string };

const PULSE_MS = 200;

/** The snapshot lasts until the command hangs up, however it ends. */
export async function lendSnapshot(source: Source, socket: Socket): Promise<void> {
  const send = (answer: Answer): boolean => socket.write(`${JSON.stringify(answer)}\n`);
  const left = new AbortController();
  const hasLeft = new Promise((resolve) => socket.once('close', resolve)).then(() => left.abort());
  // The command has closed its side already, so only a write can show that it has gone.
  const pulse = setInterval(() => socket.write('\n'), PULSE_MS);
  const hangUp = (): void => void socket.destroy();
  source.stopping.addEventListener('abort', hangUp);
  try {
    await withSnapshot({ ...source, stopping: left.signal }, async (folder) => {
      send({ folder });
      await hasLeft;
    });
  } catch (error) {
    send({ failure: causeOf(error) });
  } finally {
    clearInterval(pulse);
    source.stopping.removeEventListener('abort', hangUp);
    socket.end();
  }
}

export async function borrowSnapshot<T>(
  holder: Socket,
  signal: AbortSignal,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const lines = createInterface({ input: holder.end(SNAPSHOT_REQUEST), signal });
  let isLent = true;
  const answered = new Promise<string | undefined>((resolve) => {
    const end = (): void => {
      isLent = false;
      resolve(undefined);
    };
    lines.on('line', (line) => line && resolve(line));
    lines.on('close', end).on('error', end);
  });
  const requireLent = (): void => {
    signal.throwIfAborted();
    if (!isLent) throw new StartupError('The server is starting or stopping; try again shortly.');
  };

  const line = await answered;
  if (!line) requireLent();
  const { folder, failure } = JSON.parse(line ?? '{}') as Answer;
  if (!folder) {
    throw new Error(failure ?? 'the running server is too old to make one; stop it and try again');
  }
  return use(folder).finally(async () => {
    // A server that has stopped may have left its folder, and the next may be removing files.
    if (!isLent) await rm(folder, { recursive: true, force: true });
    requireLent();
  });
}
