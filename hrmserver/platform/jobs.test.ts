import { expect, test } from '@jest/globals';
import pg from 'pg';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { createTestDatabase } from '@/testing/postgres';
import { Clock } from './clock';
import { startJobs } from './jobs';

needs('postgres')('jobs', () => {
  test('one that ends while the database is away does not take the process with it', async () => {
    const database = await createTestDatabase();
    const pool = new pg.Pool({ connectionString: database.url });
    // `end` resolves before the sockets close, so dropping the database may still cut one off.
    pool.on('error', () => undefined);
    let isAway = false;
    const executeSql = (text: string, values?: unknown[]) =>
      isAway && text.includes('completed_on')
        ? Promise.reject(new Error('away'))
        : pool.query(text, values);
    const warnings: string[] = [];
    const log = { warn: (_: unknown, text: string) => warnings.push(text), error: () => undefined };
    const jobs = [
      {
        name: 'job',
        title: { zh: '任务', en: 'A job' },
        cron: '0 0 1 1 *',
        run: async () => void (isAway = true),
      },
    ];

    const stop = await startJobs(
      { log, clock: new Clock('UTC'), modules: [{ jobs }] } as any,
      { executeSql } as any,
    );
    expect(await eventually('the job to end', () => warnings[0])).toBe(
      "A job's end could not be recorded",
    );
    await stop();
    await pool.end();
    await database.drop();
  });
});
