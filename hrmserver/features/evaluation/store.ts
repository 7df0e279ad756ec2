import { eq } from 'drizzle-orm';
import { updateMany } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { groupBy } from '@/lib/common/group-by';
import { takesScores, type SheetState } from '@/lib/contract/evaluation-words';
import { scoreOf } from './rules/score';
import { reviews, sheets, type Plan, type Review, type Sheet } from './tables';

/** While reviews still come in, each would show in the change of the peers' mean, so theirs wait. */
export const countable = <One extends Pick<Review, 'rater' | 'doneAt'>>(
  { state }: Plan,
  all: One[],
): One[] => all.filter(({ rater, doneAt }) => doneAt && (rater !== 'peer' || !takesScores(state)));

/** For when the peers' reviews begin or cease to count. */
export async function rescore(tx: Tx, plan: Plan): Promise<void> {
  const { sheetId, rater, marks, doneAt } = reviews;
  const all = await tx
    .select({ sheetId, rater, marks, doneAt })
    .from(reviews)
    .innerJoin(sheets, eq(sheets.id, sheetId))
    .where(eq(sheets.planId, plan.id));
  const scores = [...groupBy(countable(plan, all), (one) => one.sheetId)].map(([id, done]) => ({
    id,
    score: scoreOf(done, plan.scheme, plan.weights),
  }));
  await updateMany(tx, sheets, 'id', scores);
}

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
  const score = scoreOf(countable(plan, all), plan.scheme, plan.weights);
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
