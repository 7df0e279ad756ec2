import { sql } from 'drizzle-orm';
import type { Job } from '../jobs';
import type { Module } from '../module';

/** The embedded database has no autovacuum, so it would only grow, and plan without statistics. */
export const tidyEmbeddedDatabase: Job = {
  name: 'tidy-embedded-database',
  title: { zh: '整理内置数据库', en: 'Tidy the embedded database' },
  cron: '50 3 * * *',
  isFor: (settings) => !settings.databaseUrl,
  async run({ db, settings }) {
    if (!settings.databaseUrl) await db.execute(sql`vacuum (analyze)`);
  },
};

export const databaseModule: Module = { jobs: [tidyEmbeddedDatabase] };
