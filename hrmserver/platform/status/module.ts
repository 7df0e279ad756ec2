import { sql } from 'drizzle-orm';
import { getStatus, RUN_JOBS, runJob, VIEW_STATUS } from '@/lib/contract/status';
import { audit, type AuditAction } from '../audit/audit';
import { only, rowsOf } from '../database/queries';
import { handle } from '../http/route';
import { withoutSecrets } from '../log';
import type { Module } from '../module';
import { countUnsent } from '../outbox/count';
import { notFound, refused } from '../refusal';
import { causeOf } from '../startup-error';
import { beat, isUp } from './nodes';
import { jobsOf, runAlone } from './run-job';
import { jobStates, nodes } from './tables';

const ranAction: AuditAction = {
  name: 'job.run',
  label: { zh: '手动运行定时任务', en: 'Ran a job by hand' },
};

export const statusModule: Module = {
  auditActions: [ranAction],
  menus: [
    {
      key: 'system.status',
      parent: 'system',
      title: { zh: '运行状态', en: 'Status' },
      path: 'status',
      component: 'system/status',
      icon: 'dashboard',
      sort: 81,
      permission: VIEW_STATUS,
      buttons: [{ permission: RUN_JOBS, title: { zh: '运行任务', en: 'Run a job' } }],
    },
  ],
  routes: [
    handle(getStatus, async (caller) => {
      const { db, clock, settings, locale } = caller;
      await beat(caller);
      const up = await db.select().from(nodes).where(isUp(caller)).orderBy(nodes.startedAt);
      const states = await db.select().from(jobStates);
      const jobs = jobsOf(caller).map(({ name, title }) => {
        const {
          nodeId,
          endedAt = null,
          failures = 0,
          error = '',
        } = states.find((one) => one.name === name) ?? {};
        const ended = failures > 0 ? 'failed' : endedAt ? 'done' : 'waiting';
        const state = up.some(({ id }) => id === nodeId) ? 'running' : ended;
        return {
          name,
          title: title[locale],
          state,
          endTime: clock.format(endedAt),
          failures,
          error,
        } as const;
      });
      const about = sql`select split_part(current_setting('server_version'), ' ', 1) as version,
        pg_database_size(current_database())::float8 as bytes`;
      return {
        nodes: up.map((node) => ({ ...node, startTime: clock.format(node.startedAt) })),
        database: {
          ...only(await rowsOf<{ version: string; bytes: number }>(db, about)),
          isEmbedded: !settings.databaseUrl,
        },
        isInS3: settings.s3 !== undefined,
        outbox: await countUnsent(db),
        jobs: jobs.sort((a, b) => b.failures - a.failures),
      };
    }),

    handle(runJob, async (caller) => {
      const job = jobsOf(caller).find(({ name }) => name === caller.input.name);
      if (!job) throw notFound({ zh: '该任务', en: 'job' });
      await audit(caller.db, caller, ranAction, { target: job.name });
      // Without the caller, so that nothing which the job does is put down to them.
      const { user, address, locale, userAgent, ...services } = caller;
      const hasRun = await runAlone(services, job).catch((err: unknown) => {
        caller.log.error({ err, job: job.name }, 'A job failed');
        const cause = withoutSecrets(causeOf(err));
        throw refused({ zh: `任务失败：${cause}`, en: `The job failed: ${cause}` });
      });
      if (!hasRun) throw refused({ zh: '这个任务正在运行', en: 'That job is running already' });
    }),
  ],
};
