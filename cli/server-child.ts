import { fork } from 'node:child_process';
import type { ServerOrder, ServerReport } from '@/lib/common/server-process';

export interface ServerChild {
  /** Resolves when the process has gone, with the reason in words. */
  ended: Promise<string>;
  /** Asks it to end, and gives it as long as it takes. */
  interrupt(): void;
  stop(): Promise<void>;
}

const STOP_TIMEOUT_MS = 10_000;

/** Forks the bundled server and gives it its order. It ends by itself if this process is killed. */
export function forkServer(
  entry: string,
  order: ServerOrder,
  onReport: (report: ServerReport) => void,
): ServerChild {
  const child = fork(entry, {
    execArgv: ['--enable-source-maps'],
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    // Ctrl-C then reaches only us, and we stop the portal before the server behind it.
    detached: process.platform !== 'win32',
  });

  let fatal: string | undefined;
  child.on('message', (report: ServerReport) => {
    if (report.type === 'fatal') fatal = report.message;
    else onReport(report);
  });

  const ended = new Promise<string>((resolve) => {
    const end = (how: string): void => resolve(fatal ?? `The server stopped (${how}).`);
    child.on('error', (error) => end(error.message));
    child.on('close', (code, signal) => end(signal ?? `exit code ${code}`));
  });

  // A failure to send shows itself as the end of the process.
  child.send(order, () => {});

  return {
    ended,
    interrupt: () => void child.kill('SIGTERM'),
    async stop() {
      child.kill('SIGTERM');
      const force = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS);
      await ended;
      clearTimeout(force);
    },
  };
}
