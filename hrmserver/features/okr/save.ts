import { and, eq, inArray, notInArray, sql } from 'drizzle-orm';
import type * as z from 'zod';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import { requirePresentStaff } from '@/hrmserver/platform/directory/present-staff';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { badValue, notFound, refused } from '@/hrmserver/platform/refusal';
import { percentOf, rollUp } from '@/lib/common/okr-progress';
import {
  OKR_LIMITS,
  type archiveObjective,
  type checkInMany,
  type objectiveForm,
} from '@/lib/contract/okr';
import { requireEditor } from './policy';
import { checkIns, KEY_RESULT, keyResults, OBJECTIVE, objectives, type Objective } from './tables';

type Form = z.output<typeof objectiveForm> & { id?: number; version?: number };

/** Progress climbs the tree and alignments must not loop, so changes go one at a time. */
function change<Result>({ db }: SignedIn, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await excludeHandOver(tx);
    await oneAtATime(tx, 'okr');
    return work(tx);
  });
}

/** By its key results. Only an objective that has none goes by those that support it. */
async function refreshProgress(tx: Tx, id: number | null): Promise<void> {
  if (id === null) return;
  const measured = await tx
    .select()
    .from(keyResults)
    .where(and(eq(keyResults.objectiveId, id), eq(keyResults.isArchived, false)));
  const bySupporters = async (): Promise<number> => {
    const below = await tx
      .select()
      .from(objectives)
      .where(and(eq(objectives.parentId, id), eq(objectives.isArchived, false)));
    return rollUp(below.map(({ progress, weight }) => [[BigInt(progress), 10n], weight]));
  };
  const progress =
    measured.length > 0
      ? rollUp(measured.map((one) => [percentOf(one), one.weight]))
      : await bySupporters();
  const { parentId } = only(
    await tx.update(objectives).set({ progress }).where(eq(objectives.id, id)).returning(),
  );
  await refreshProgress(tx, parentId);
}

async function levelsBelow(tx: Tx, ids: number[]): Promise<number> {
  if (ids.length === 0) return 0;
  const below = await tx
    .select({ id: objectives.id })
    .from(objectives)
    .where(inArray(objectives.parentId, ids));
  return (
    1 +
    (await levelsBelow(
      tx,
      below.map(({ id }) => id),
    ))
  );
}

async function checkAlignment(
  tx: Tx,
  { id, parentId, period }: Form,
  old?: Objective,
): Promise<void> {
  if (!parentId) return;
  const fault = (zh: string, en: string): Error => badValue('parentId', { zh, en });
  const parent = await requireRow(tx, objectives, OBJECTIVE, parentId);
  if (parent.isArchived && parentId !== old?.parentId)
    throw fault('该目标已归档', 'That objective is archived');
  if (!period.startsWith(parent.period) && !parent.period.startsWith(period))
    throw fault('只能对齐同一时期的目标', 'It can only support an objective of the same time');
  let levels = id ? await levelsBelow(tx, [id]) : 1;
  for (let above: number | null = parentId; above !== null; levels++) {
    if (above === id)
      throw fault(
        '不能对齐自己或自己的下级目标',
        "It can't support itself, or an objective that supports it",
      );
    above = (await requireRow(tx, objectives, OBJECTIVE, above)).parentId;
  }
  if (levels > OKR_LIMITS.depth)
    throw fault(
      `对齐最多 ${OKR_LIMITS.depth} 层`,
      `Alignment goes ${OKR_LIMITS.depth} levels deep at most`,
    );
}

async function storeKeyResults(
  tx: Tx,
  objectiveId: number,
  given: Form['keyResults'],
): Promise<void> {
  const isOwn = eq(keyResults.objectiveId, objectiveId);
  await tx
    .update(keyResults)
    .set({ isArchived: true })
    .where(
      and(
        isOwn,
        notInArray(
          keyResults.id,
          given.flatMap(({ id }) => id ?? []),
        ),
      ),
    );
  for (const [at, { id, ...values }] of given.entries()) {
    if (values.start === values.target)
      throw badValue(`keyResults.${at}.target`, {
        zh: '目标值不能与起始值相同',
        en: 'The target must differ from the start',
      });
    if (!id) {
      await tx.insert(keyResults).values({ ...values, objectiveId, current: values.start });
      continue;
    }
    const current = sql`case when ${keyResults.checkedAt} is null then ${values.start} else ${keyResults.current} end`;
    const stored = await tx
      .update(keyResults)
      .set({ ...values, current })
      .where(and(isOwn, eq(keyResults.id, id), eq(keyResults.isArchived, false)))
      .returning();
    if (stored.length === 0) throw notFound(KEY_RESULT);
  }
}

export function saveObjective(caller: SignedIn, form: Form): Promise<{ id: number }> {
  const { id, version, title, period, weight } = form;
  return change(caller, async (tx) => {
    const found = id ? await requireRow(tx, objectives, OBJECTIVE, id) : undefined;
    const ownerId = found?.ownerId ?? form.ownerId ?? caller.user.id;
    await requireEditor(tx, caller.user, ownerId);
    const old = found && (await lockRow(tx, objectives, OBJECTIVE, { id: found.id, version }));
    if (!old) await requirePresentStaff(tx, caller, 'ownerId', [ownerId]);
    const isOfPeriod = and(
      eq(objectives.ownerId, ownerId),
      eq(objectives.period, period),
      eq(objectives.isArchived, false),
    );
    if (
      old?.period !== period &&
      (await tx.$count(objectives, isOfPeriod)) >= OKR_LIMITS.objectives
    )
      throw refused({
        zh: `每人每个时期最多 ${OKR_LIMITS.objectives} 个目标`,
        en: `A person can have ${OKR_LIMITS.objectives} objectives in a period at most`,
      });
    await checkAlignment(tx, form, old);
    const values = { title, period, weight, ownerId, parentId: form.parentId ?? null };
    const saved = only(
      await (old
        ? tx
            .update(objectives)
            .set({ ...values, version: old.version + 1 })
            .where(eq(objectives.id, old.id))
            .returning()
        : tx.insert(objectives).values(values).returning()),
    );
    await storeKeyResults(tx, saved.id, form.keyResults);
    await refreshProgress(tx, saved.id);
    if (old && old.parentId !== saved.parentId) await refreshProgress(tx, old.parentId);
    return saved;
  });
}

export function archive(
  caller: SignedIn,
  { id, isArchived }: z.output<typeof archiveObjective.request>,
): Promise<void> {
  return change(caller, async (tx) => {
    const { ownerId, parentId, version } = await requireRow(tx, objectives, OBJECTIVE, id);
    await requireEditor(tx, caller.user, ownerId);
    await tx
      .update(objectives)
      .set({ isArchived, version: version + 1 })
      .where(eq(objectives.id, id));
    await refreshProgress(tx, parentId);
  });
}

export function checkIn(
  caller: SignedIn,
  { list }: z.output<typeof checkInMany.request>,
): Promise<void> {
  const { user, clock } = caller;
  return change(caller, async (tx) => {
    const touched = new Set<number>();
    for (const [at, { id, version, current, note }] of list.entries()) {
      const old = await requireRow(tx, keyResults, KEY_RESULT, id);
      const objective = await requireRow(tx, objectives, OBJECTIVE, old.objectiveId);
      await requireEditor(tx, user, objective.ownerId);
      if (old.isArchived || objective.isArchived)
        throw badValue(`list.${at}.current`, {
          zh: `“${old.title}”已归档`,
          en: `“${old.title}” has been archived`,
        });
      if (old.version !== version)
        throw badValue(`list.${at}.current`, {
          zh: `“${old.title}”刚被他人更新为 ${old.current}，本次没有保存`,
          en: `“${old.title}” has just been set to ${old.current}, so nothing was saved`,
        });
      await tx
        .update(keyResults)
        .set({ current, checkedAt: clock.now(), version: version + 1 })
        .where(eq(keyResults.id, id));
      await tx.insert(checkIns).values({
        keyResultId: id,
        before: old.current,
        value: current,
        note,
        userName: user.name,
        createdAt: clock.now(),
      });
      touched.add(objective.id);
    }
    for (const id of touched) await refreshProgress(tx, id);
  });
}
