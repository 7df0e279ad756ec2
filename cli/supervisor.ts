import type { ServerReport } from '@/lib/common/server-process';
import { CommandError } from './command-error';
import type { ServerChild } from './server-child';

export type Ready = Extract<ServerReport, { type: 'ready' }>;

export interface Supervisor {
  /** The first start. If that fails, nothing is tried again. */
  ready: Promise<Ready>;
  restart(): void;
  stop(): Promise<void>;
}

interface Options {
  fork(onReport: (report: ServerReport) => void): ServerChild;
  /** Told the server's port when it is up, and nothing when it goes down. */
  onPort(port: number | undefined): void;
  say(line: string): void;
}

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;

/** A server that ran this long was healthy, so the delays start again from the shortest. */
const HEALTHY_AFTER_MS = 60_000;

/**
 * Keeps the bundled server running. Once it has served, even a fatal report is tried again: the
 * database that cannot be reached may be only restarting.
 */
export function supervise({ fork, onPort, say }: Options): Supervisor {
  let child: ServerChild | undefined;
  let timer: NodeJS.Timeout | undefined;
  let wanted: 'run' | 'restart' | 'stop' = 'run';
  let hasServed = false;
  let delay = FIRST_DELAY_MS;
  let first: { resolve(report: Ready): void; reject(error: Error): void };
  const ready = new Promise<Ready>((resolve, reject) => (first = { resolve, reject }));

  function onReport(report: ServerReport): void {
    if (report.type === 'progress' && !hasServed) say(report.message);
    if (report.type !== 'ready') return;
    onPort(report.port);
    if (hasServed) say('The server is running again.');
    hasServed = true;
    first.resolve(report);
  }

  function launch(): void {
    const startedAt = Date.now();
    wanted = 'run';
    child = fork(onReport);
    void child.ended.then((cause) => onEnd(cause, Date.now() - startedAt));
  }

  function onEnd(cause: string, ranForMs: number): void {
    child = undefined;
    onPort(undefined);
    if (wanted === 'stop') return;
    if (wanted === 'restart') return launch();
    if (!hasServed) return first.reject(new CommandError(cause));

    if (ranForMs >= HEALTHY_AFTER_MS) delay = FIRST_DELAY_MS;
    say(`${cause} Starting it again in ${delay / 1000} s.`);
    timer = setTimeout(launch, delay);
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
  }

  launch();
  return {
    ready,
    restart() {
      if (wanted !== 'run') return;
      clearTimeout(timer);
      if (!child) return launch();
      wanted = 'restart';
      void child.stop();
    },
    async stop() {
      wanted = 'stop';
      clearTimeout(timer);
      await child?.stop();
    },
  };
}
