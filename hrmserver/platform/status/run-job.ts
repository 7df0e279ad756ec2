import { and, eq, isNotNull, isNull, notInArray, or, sql, type SQL } from 'drizzle-orm';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import type { Job } from '../jobs';
import { withoutSecrets } from '../log';
import type { Services } from '../services';
import { causeOf } from '../startup-error';
import { isUp } from './nodes';
import { jobStates, nodes } from './tables';

/** What each node is running, by its id. The table can be behind, if the database was away at a job's end. */
const inHand = new Map<string, Set<string>>();

const isRunningHere = ({ nodeId }: Services, name: string): boolean =>
  Boolean(inHand.get(nodeId)?.has(name));

export const jobsOf = ({ modules, settings }: Services): Job[] =>
  modules.flatMap((module) => module.jobs ?? []).filter((job) => job.isFor?.(settings) ?? true);

function isHeldByNoOther(services: Services): SQL | undefined {
  const living = services.db.select({ id: nodes.id }).from(nodes).where(isUp(services));
  return or(eq(jobStates.nodeId, services.nodeId), notInArray(jobStates.nodeId, living));
}

async function runClaimed(services: Services, job: Job): Promise<void> {
  const { db, clock, nodeId, stopping } = services;
  const end = (set: PgUpdateSetSource<typeof jobStates>): Promise<unknown> =>
    db
      .update(jobStates)
      .set({ ...set, nodeId: null, endedAt: clock.now() })
      .where(and(eq(jobStates.name, job.name), eq(jobStates.nodeId, nodeId)));
  try {
    await job.run(services);
  } catch (error) {
    // One that our own stop cut short keeps its claim, so that it is taken up again.
    if (!stopping.aborted)
      await end({
        failures: sql`${jobStates.failures} + 1`,
        error: withoutSecrets(causeOf(error)).slice(0, 500),
      });
    throw error;
  }
  await end({ failures: 0, error: '', succeededAt: clock.now() });
}

/** Runs a job and records how it ended. Resolves to false, having done nothing, if some node is running it. */
export async function runAlone(services: Services, job: Job): Promise<boolean> {
  const [{ db, nodeId }, { name }] = [services, job];
  if (isRunningHere(services, name)) return false;
  const own = inHand.get(nodeId) ?? new Set();
  inHand.set(nodeId, own.add(name));
  try {
    const claimed = await db
      .insert(jobStates)
      .values({ name, nodeId })
      .onConflictDoUpdate({
        target: jobStates.name,
        set: { nodeId },
        setWhere: or(isNull(jobStates.nodeId), isHeldByNoOther(services)),
      })
      .returning();
    if (claimed.length > 0) await runClaimed(services, job);
    return claimed.length > 0;
  } finally {
    own.delete(name);
  }
}

/** Those that a node was running when it died. They would otherwise wait for their next turn, a day on. */
export async function findCutShort(services: Services): Promise<Job[]> {
  const rows = await services.db
    .select({ name: jobStates.name })
    .from(jobStates)
    .where(and(isNotNull(jobStates.nodeId), isHeldByNoOther(services)));
  return jobsOf(services).filter(
    ({ name }) => rows.some((row) => row.name === name) && !isRunningHere(services, name),
  );
}
