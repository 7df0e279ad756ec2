import { isNotNull, sql } from 'drizzle-orm';
import { audit, auditEntry } from '@/hrmserver/platform/audit/audit';
import { auditEntries, type Change } from '@/hrmserver/platform/audit/tables';
import { amongIds, insertMany, reserveIds, updateMany } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import { findDepartments } from '@/hrmserver/platform/directory/departments';
import { departments } from '@/hrmserver/platform/directory/tables';
import { publish } from '@/hrmserver/platform/events';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { resetTokens } from '@/hrmserver/platform/identity/passwords';
import { rightsChanged } from '@/hrmserver/platform/identity/rights-changed';
import { users } from '@/hrmserver/platform/identity/tables';
import { inSteps, type Report } from '@/hrmserver/platform/imports/run';
import { Refusal } from '@/hrmserver/platform/refusal';
import { Errno } from '@/lib/contract/errno';
import { actionsOf, CATALOGUES } from '../catalogues';
import { DEPARTMENT_TREE, departmentActions } from '../departments/save-department';
import { REPORTING_LINES } from '../reporting-lines';
import { audited, staffActions, targetOf } from '../staff/audit-actions';
import { explainTaken } from '../staff/check-values';
import { isJobField, wordValue } from '../staff/history';
import { giveStaffRole } from '../staff/staff-role';
import { columnsOf, type StaffColumns, type StaffValues } from '../staff/values';
import { departmentHeads, staffEvents, staffRecords } from '../tables';
import { markOf, type Plan, type Planned } from './plan';
import { inLoops } from './roster';

/** A person who changes, with the slow work of spelling and encrypting done. */
interface Staged extends Planned, StaffColumns {
  changes: Change[];
}

/** Turns an id of the plan into the stored one. */
export type RealId = <Id extends number | null | undefined>(id: Id) => Id;

const ROLES_AT_A_TIME = 2000;
const WORTH_ANALYSING = 1000;

function realIds(stored: Map<number, number>): RealId {
  return (id) => (stored.get(id ?? 0) ?? id) as typeof id;
}

function overtaken(): Refusal {
  return new Refusal(Errno.stale, {
    zh: '导入期间有人修改了相关的员工或部门，没有保存任何内容，请重试',
    en: 'Someone changed these people or departments meanwhile. Nothing was saved; try again',
  });
}

/** Codes 23503 and 23505: what a row refers to has gone, or what it adds has come. */
function explainClash(error: unknown): never {
  const code = (error as { cause?: { code?: string } } | undefined)?.cause?.code;
  throw code === '23503' || code === '23505' ? overtaken() : error;
}

function stage({ cipher }: SignedIn, { tree, roster, names }: Plan, person: Planned): Staged {
  const word = (values: StaffValues, field: keyof StaffValues): string =>
    wordValue(values, field, (id) => {
      if (field === 'deptId') return tree.nameOf(id);
      if (field === 'managerId') return roster.nameOf(id);
      return names[field as keyof Plan['names']].get(id) ?? '';
    });
  const changes = person.changed.map((field) => ({
    field,
    before: word(person.before, field),
    after: word(person.after, field),
  }));
  return { ...person, ...columnsOf(cipher, person.after), changes };
}

async function addDepartments(tx: Tx, caller: SignedIn, { tree, treeMark }: Plan): Promise<RealId> {
  await oneAtATime(tx, DEPARTMENT_TREE);
  if (markOf(await findDepartments(tx)) !== treeMark) throw overtaken();
  const ids = await reserveIds(tx, 'departments', tree.added.length);
  const real = realIds(new Map(tree.added.map(({ id }, at) => [id, ids[at] ?? id])));
  const rows = tree.added.map(({ id, parentId, name }) => ({
    id: real(id),
    parentId: real(parentId),
    name,
  }));
  await insertMany(tx, departments, rows);
  const entries = tree.added.map(({ name, parentId }) =>
    auditEntry(caller, departmentActions.add, {
      target: name,
      after: { name, parent: tree.nameOf(parentId ?? 0) },
    }),
  );
  await insertMany(tx, auditEntries, entries);
  return real;
}

async function addEntries(
  tx: Tx,
  caller: SignedIn,
  { names }: Plan,
): Promise<(record: Staged['record']) => Staged['record']> {
  const added = new Map<string, number>();
  for (const catalogue of CATALOGUES) {
    for (const [id, name] of names[catalogue.field]) {
      if (id > 0) continue;
      const entry = only(await tx.insert(catalogue.table).values({ name }).returning());
      await audit(tx, caller, actionsOf(catalogue).add, { target: name, after: { name } });
      added.set(`${catalogue.field}${id}`, entry.id);
    }
  }
  return (record) => {
    const real = { ...record };
    for (const { field } of CATALOGUES)
      real[field] = added.get(`${field}${record[field]}`) ?? record[field];
    return real;
  };
}

async function storeAccounts(
  tx: Tx,
  caller: SignedIn,
  staged: Staged[],
  realDept: RealId,
): Promise<RealId> {
  const [known, joiners] = [staged.filter(({ id }) => id > 0), staged.filter(({ id }) => id < 0)];
  const knownIds = known.map(({ id }) => id);
  const locked = await tx
    .select({ id: users.id, version: users.version })
    .from(users)
    .where(amongIds(users.id, knownIds))
    .orderBy(users.id)
    .for('no key update');
  const versions = new Map(locked.map(({ id, version }) => [id, version]));
  if (known.some(({ id, stored }) => versions.get(id) !== stored?.account.version))
    throw overtaken();

  const ids = await reserveIds(tx, 'users', joiners.length);
  const real = realIds(new Map(joiners.map(({ id }, at) => [id, ids[at] ?? id])));
  const rowOf = ({ id, account }: Staged): Staged['account'] & { id: number } => ({
    ...account,
    id: real(id),
    deptId: realDept(account.deptId),
    managerId: real(account.managerId),
  });
  // A manager may be further down the file, and so not stored yet.
  const createdAt = caller.clock.now();
  const present = new Set<number | null | undefined>();
  const late: { id: number; managerId: number }[] = [];
  const added = joiners.map((person) => {
    const row = { ...rowOf(person), createdAt };
    const managerId = person.account.managerId ?? 0;
    present.add(person.id);
    if (managerId >= 0 || present.has(managerId)) return row;
    late.push({ id: row.id, managerId: real(managerId) });
    return { ...row, managerId: null };
  });
  await insertMany(tx, users, added);
  await updateMany(tx, users, 'id', late);
  const changed = known.map((person) => ({
    ...rowOf(person),
    version: (versions.get(person.id) ?? 0) + 1,
  }));
  await updateMany(tx, users, 'id', changed);

  for (let from = 0; from < ids.length; from += ROLES_AT_A_TIME) {
    await giveStaffRole(tx, caller.user, ids.slice(from, from + ROLES_AT_A_TIME));
  }
  // A link may be lying in the mailbox that is no longer theirs.
  for (const { id } of known.filter((person) => person.changed.includes('email')))
    await resetTokens.revokeAll(tx, id);
  await publish(tx, rightsChanged, knownIds);
  return real;
}

/** Someone else's change, together with these, could close a loop that neither does alone. */
async function checkLines(tx: Tx, staged: Staged[]): Promise<void> {
  if (!staged.some(({ id, changed }) => id > 0 && changed.includes('managerId'))) return;
  await oneAtATime(tx, REPORTING_LINES);
  const lines = await tx
    .select({ id: users.id, managerId: users.managerId })
    .from(users)
    .where(isNotNull(users.managerId));
  if (inLoops(new Map(lines.map(({ id, managerId }) => [id, managerId]))).size > 0)
    throw overtaken();
}

async function storeHistory(
  tx: Tx,
  caller: SignedIn,
  staged: Staged[],
  realUser: RealId,
): Promise<void> {
  const [today, recordedAt] = [caller.clock.today(), caller.clock.now()];
  const events = staged.map(({ id, stored, before, after, changes }) => ({
    userId: realUser(id),
    kind: stored ? ('changed' as const) : ('joined' as const),
    date: stored ? today : after.hireDate || today,
    changes: changes.filter(({ field }) => stored ?? isJobField(field)),
    leftDeptId: after.deptId === before.deptId ? null : before.deptId,
    recordedAt,
    recordedBy: caller.user.name,
  }));
  await insertMany(tx, staffEvents, events);
  const entries = staged.map(({ stored, after, changes }) =>
    auditEntry(caller, stored ? staffActions.change : staffActions.add, {
      target: targetOf(after),
      ...audited(changes),
    }),
  );
  await insertMany(tx, auditEntries, entries);
}

async function storeHeads(
  tx: Tx,
  caller: SignedIn,
  { heads, tree, roster }: Plan,
  real: Record<'dept' | 'user', RealId>,
): Promise<void> {
  const rows = [...heads].map(([id, { after }]) => ({
    deptId: real.dept(id),
    userId: real.user(after),
  }));
  await tx.delete(departmentHeads).where(amongIds(departmentHeads.deptId, [...heads.keys()]));
  await insertMany(tx, departmentHeads, rows);
  await tx
    .update(departments)
    .set({ version: sql`${departments.version} + 1` })
    .where(amongIds(departments.id, [...heads.keys()]));
  const entries = [...heads].map(([id, { before, after }]) =>
    auditEntry(caller, departmentActions.change, {
      target: tree.nameOf(id),
      before: { head: roster.nameOf(before) },
      after: { head: roster.nameOf(after) },
    }),
  );
  await insertMany(tx, auditEntries, entries);
}

/** Stores a plan that has no faults, in one transaction. `also` runs at the end of it. */
export async function storePlan(
  caller: SignedIn,
  plan: Plan,
  report: Report,
  also: (tx: Tx, realUser: RealId) => Promise<void>,
): Promise<void> {
  const staged: Staged[] = [];
  const total = plan.people.length;
  await inSteps(
    plan.people.filter(({ changed }) => changed.length > 0),
    () => report('checking', total, total),
    (person) => staged.push(stage(caller, plan, person)),
  );
  await report('saving', total, total);
  await caller.db
    .transaction(async (tx) => {
      const dept = await addDepartments(tx, caller, plan);
      const withRealEntries = await addEntries(tx, caller, plan);
      const user = await storeAccounts(tx, caller, staged, dept);
      await checkLines(tx, staged);
      const recordOf = ({ id, record }: Staged): typeof staffRecords.$inferInsert => ({
        ...withRealEntries(record),
        userId: user(id),
      });
      await insertMany(
        tx,
        staffRecords,
        staged.filter(({ stored }) => !stored?.record).map(recordOf),
      );
      await updateMany(
        tx,
        staffRecords,
        'userId',
        staged.filter(({ stored }) => stored?.record).map(recordOf),
      );
      await storeHistory(tx, caller, staged, user);
      await storeHeads(tx, caller, plan, { dept, user });
      await also(tx, user);
    })
    .catch(explainTaken)
    .catch(explainClash);
  // Until then, queries are planned for the company as it was.
  if (staged.length >= WORTH_ANALYSING)
    await caller.db.execute(sql`analyze ${users}, ${staffRecords}, ${departments}`);
}
