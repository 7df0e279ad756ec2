import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, lt, or, type SQL } from 'drizzle-orm';
import { DAY } from '../clock';
import { only } from '../database/queries';
import type { SignedIn } from '../http/route';
import { refused } from '../refusal';
import { importRuns } from './tables';

type Stage = typeof importRuns.$inferSelect.stage;

/** Notes how far the work is, and throws if it has been cancelled. Not for use in a transaction. */
export type Report = (stage: Stage, done: number, total: number) => Promise<void>;

const ROWS_AT_A_TIME = 250;

export function isRun({ user }: SignedIn, key: string): SQL | undefined {
  return and(eq(importRuns.userId, user.id), eq(importRuns.key, key));
}

/** A cancel may arrive before the import does, so either makes the row. */
export async function noteRun(
  { db, user, clock }: SignedIn,
  key: string,
  set: Partial<typeof importRuns.$inferInsert>,
): Promise<typeof importRuns.$inferSelect> {
  return only(
    await db
      .insert(importRuns)
      .values({ userId: user.id, key, startedAt: clock.now(), ...set })
      .onConflictDoUpdate({ target: [importRuns.userId, importRuns.key], set })
      .returning(),
  );
}

/** Runs an import under the key by which its browser follows it. Without one, nobody is watching. */
export async function runImport<Result>(
  caller: SignedIn,
  key: string | undefined,
  work: (report: Report) => Promise<Result>,
): Promise<Result> {
  const report: Report = async (stage, done, total) => {
    await nextTurn();
    const run = key ? await noteRun(caller, key, { stage, done, total }) : undefined;
    if (run?.isCancelled || caller.stopping.aborted) {
      throw refused({ zh: '已取消，没有保存任何内容', en: 'Cancelled; nothing was saved' });
    }
  };
  try {
    await report('reading', 0, 0);
    return await work(report);
  } finally {
    const isLeftOver = lt(importRuns.startedAt, caller.clock.after(-DAY));
    if (key) await caller.db.delete(importRuns).where(or(isRun(caller, key), isLeftOver));
  }
}

/** Works through rows a few at a time, so that other calls are served in between. */
export async function inSteps<Row>(
  rows: Row[],
  onStep: (done: number, total: number) => Promise<unknown>,
  work: (row: Row) => void,
): Promise<void> {
  for (let from = 0; from < rows.length; from += ROWS_AT_A_TIME) {
    await onStep(from, rows.length);
    rows.slice(from, from + ROWS_AT_A_TIME).forEach(work);
  }
}
