import { and, eq, sql, type SQL } from 'drizzle-orm';
import { peopleInScope, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, refused, type Refusal } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import { PREPARE_RUNS, RUN_KIND_NAMES } from '@/lib/contract/pay-words';
import { RUN, runs, type Run } from '../tables';
import { belongsTo, hasSlipIn } from './roster';

/** A run's totals speak of everyone in it, so a permission must reach them all. A condition on `runs`. */
export function isReached(user: User, permission: string): SQL {
  if (reachesEveryone(user, permission)) return sql`true`;
  if (!hasPermission(user, [permission])) return sql`false`;
  return sql`not exists (select from ${users}
    where (${belongsTo(runs.entityId)} or ${hasSlipIn(runs)})
      and not coalesce(${peopleInScope(user, permission)}, false))`;
}

export async function reachesRun(
  db: Db,
  user: User,
  permission: string,
  id: number,
): Promise<boolean> {
  return (await db.$count(runs, and(eq(runs.id, id), isReached(user, permission)))) > 0;
}

export const beyondScope = (): Refusal =>
  forbidden({
    zh: '该法人主体有员工不在您的数据范围内',
    en: "Some of that legal entity's people are outside your data scope",
  });

export async function requireRun(db: Db, user: User, permission: string, id: number): Promise<Run> {
  const run = await requireRow(db, runs, RUN, id);
  if (await reachesRun(db, user, permission, id)) return run;
  throw beyondScope();
}

export const isEditable = ({ state }: Run): boolean => state === 'draft' || state === 'calculated';

export function requireEditable(run: Run): Run {
  if (isEditable(run)) return run;
  throw refused(
    run.lockedAt
      ? {
          zh: '这个批次已锁定，不能再修改；请在以后的批次中更正',
          en: 'That run is locked and never changes; correct it in a later one',
        }
      : { zh: '这个批次正在审批，请先撤回', en: 'That run is in approval; take it back first' },
  );
}

export async function lockToEdit(
  tx: Tx,
  { user }: SignedIn,
  read: { id: number; version?: number },
): Promise<Run> {
  await requireRun(tx, user, PREPARE_RUNS, read.id);
  return requireEditable(await lockRow(tx, runs, RUN, read));
}

/** Whoever changes a run has prepared it, and so can't approve it. */
export async function prepare(
  tx: Tx,
  { user }: SignedIn,
  run: Run,
  set: Partial<Run>,
): Promise<void> {
  const preparerIds = [...new Set([...run.preparerIds, user.id])];
  await tx
    .update(runs)
    .set({ ...set, preparerIds, version: run.version + 1 })
    .where(eq(runs.id, run.id));
}

/** For the audit log and for files. */
export const nameOfRun = (run: Run, locale: 'zh' | 'en' = 'zh'): string =>
  `${run.entityName} ${run.month} ${RUN_KIND_NAMES[run.kind][locale]}`;
