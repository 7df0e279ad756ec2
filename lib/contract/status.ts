import * as z from 'zod';
import { call, nothing, permission } from './call';
import { requiredLine, time } from './fields';

export const VIEW_STATUS = 'system:status:view';
export const RUN_JOBS = 'system:status:run';

const text = z.string();

export const getStatus = call('GET /sysStatus', {
  summary:
    'The nodes that are up, where data is kept, what has not been sent, and how each job last ended',
  access: permission(VIEW_STATUS),
  reply: z.object({
    nodes: z.array(
      z.object({
        host: text,
        version: text,
        startTime: time,
        memoryBytes: z.number(),
        sockets: z.number(),
      }),
    ),
    database: z.object({ isEmbedded: z.boolean(), version: text, bytes: z.number() }),
    isInS3: z.boolean(),
    outbox: z.object({ pending: z.number(), failed: z.number(), uncertain: z.number() }),
    /** Those that failed come first. */
    jobs: z.array(
      z.object({
        name: text,
        title: text,
        state: z.enum(['failed', 'running', 'done', 'waiting']),
        /** Of its last run. */
        endTime: time.nullable(),
        /** In a row, and the last one's cause. */
        failures: z.number(),
        error: text,
      }),
    ),
  }),
  bundledOnly: true,
});

export const runJob = call('POST /sysStatus/run', {
  summary: 'Run a job now, and answer once it has ended. It does only what is still due',
  access: permission(RUN_JOBS),
  request: z.object({ name: requiredLine(100) }),
  reply: nothing,
  bundledOnly: true,
});
