import { eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SheetState } from '@/lib/contract/evaluation-words';
import { scoreOf } from './rules/score';
import { reviews, sheets, type Plan, type Sheet } from './tables';

export async function storeSheet(tx: Tx, sheet: Sheet, changes: Partial<Sheet>): Promise<void> {
  await tx
    .update(sheets)
    .set({ ...changes, version: sheet.version + 1 })
    .where(eq(sheets.id, sheet.id));
}

/** Stores a change to a sheet that is not yet published, with the score and state that follow from it. */
export async function restate(
  tx: Tx,
  plan: Plan,
  sheet: Sheet,
  changes: Partial<Sheet> = {},
): Promise<void> {
  const { handedInAt, returnNote } = { ...sheet, ...changes };
  const all = await tx.select().from(reviews).where(eq(reviews.sheetId, sheet.id));
  const awaitsManager = all.some(
    ({ rater, doneAt }) => (rater === 'manager' || rater === 'senior') && !doneAt,
  );
  const score = scoreOf(
    all.filter(({ doneAt }) => doneAt),
    plan.scheme,
    plan.weights,
  );
  const stateNow = (): SheetState => {
    if (returnNote && plan.state === 'open') return 'returned';
    if (score !== null && !awaitsManager) return 'scored';
    return handedInAt ? 'submitted' : 'due';
  };
  await storeSheet(tx, sheet, { ...changes, score, state: stateNow() });
}

export const finalOf = ({
  calibrated,
  score,
}: Pick<Sheet, 'calibrated' | 'score'>): number | null => calibrated ?? score;

export const asPoints = (tenths: number | null): number | null =>
  tenths === null ? null : tenths / 10;
