import { hostname } from 'node:os';
import { eq, gt, lt, type SQL } from 'drizzle-orm';
import { DAY, MINUTE } from '../clock';
import { packageVersion } from '../database/migrations';
import type { Services } from '../services';
import { nodes } from './tables';

export const BEAT_MS = 15_000;

/** A node that has been silent for a minute counts as dead. */
export const isUp = ({ clock }: Services): SQL => gt(nodes.seenAt, clock.after(-MINUTE));

export async function beat({ db, clock, nodeId, metrics }: Services): Promise<void> {
  const now = {
    seenAt: clock.now(),
    memoryBytes: process.memoryUsage.rss(),
    sockets: metrics.sockets,
  };
  await db
    .insert(nodes)
    .values({
      ...now,
      id: nodeId,
      host: hostname(),
      version: packageVersion(),
      startedAt: clock.now(),
    })
    .onConflictDoUpdate({ target: nodes.id, set: now });
}

export async function forgetNode({ db, clock, nodeId }: Services): Promise<void> {
  await db.delete(nodes).where(eq(nodes.id, nodeId));
  await db.delete(nodes).where(lt(nodes.seenAt, clock.after(-DAY)));
}
