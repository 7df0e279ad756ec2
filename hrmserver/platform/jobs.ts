import PgBoss from 'pg-boss';
import type { Text } from '@/lib/common/locale';
import type { ServerSettings } from '@/lib/common/server-process';
import type { Database } from './database/database';
import type { Log } from './log';
import type { Stop } from './module';
import type { Services } from './services';

/**
 * Work on a schedule, run by one node at a time. The queue promises neither "exactly once" nor
 * catching up, so a job works out from rows and the clock what is due, and is safe to run twice.
 */
export interface Job {
  name: string;
  /** For the status page. */
  title: Text;
  /** In the company's time zone. Every job also runs at start, for what fell due meanwhile. */
  cron: string;
  /** Where it has nothing to do, the status page leaves it out. */
  isFor?(settings: ServerSettings): boolean;
  run(services: Services): Promise<void>;
}

const POLL_SECONDS = 5;
const STOP_TIMEOUT_MS = 3000;

/** The statements by which pg-boss records a job's end. */
const RECORDS_AN_END = /^\s*WITH (results AS \(\s*UPDATE \S+\s+SET completed_on|deleted_jobs AS)/;

/**
 * pg-boss waits for neither of those, so one that failed would be an unhandled rejection and end the
 * process. A job whose end goes unrecorded merely expires.
 */
function forQueue(database: Database, log: Log): Pick<Database, 'executeSql'> {
  return {
    executeSql: (text, values) =>
      database.executeSql(text, values).catch((err: unknown) => {
        if (!RECORDS_AN_END.test(text)) throw err;
        log.warn({ err }, "A job's end could not be recorded");
        return { rows: [{ count: 0 }] };
      }),
  };
}

export async function startJobs(
  services: Services,
  database: Database,
  run = (job: Job): Promise<unknown> => job.run(services),
): Promise<Stop> {
  const { log, clock } = services;
  const boss = new PgBoss({
    db: forQueue(database, log),
    archiveCompletedAfterSeconds: 3600,
    deleteAfterDays: 2,
  });
  boss.on('error', (err) => log.error({ err }, 'The job queue failed'));
  await boss.start();

  for (const job of services.modules.flatMap((module) => module.jobs ?? [])) {
    const { name } = job;
    // `short` lets one run wait at most, so that a slow job does not pile up.
    await boss.createQueue(name, { name, policy: 'short', retryLimit: 0 });
    await boss.schedule(name, job.cron, {}, { tz: clock.timeZone });
    await boss.send(name, {});
    await boss.work(name, { pollingIntervalSeconds: POLL_SECONDS }, async () => {
      try {
        await run(job);
      } catch (err) {
        log.error({ err, job: name }, 'A job failed');
        throw err;
      }
    });
  }
  return () => boss.stop({ timeout: STOP_TIMEOUT_MS });
}
