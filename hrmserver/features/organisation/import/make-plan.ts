import type { Cipher } from '@/hrmserver/platform/cipher';
import { findDepartments } from '@/hrmserver/platform/directory/departments';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { inSteps, type Report } from '@/hrmserver/platform/imports/run';
import { readYesNo } from '@/hrmserver/platform/sheets/cells';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { EDIT_DEPARTMENTS } from '../departments/find-organisation';
import { changedNames } from '../staff/rules';
import { departmentHeads } from '../tables';
import { findCodes, findEveryone, findNames, findStored, type Listed } from './company';
import { DepartmentPaths } from './department-paths';
import { markOf, type Plan, type Planned, type Source } from './plan';
import { entryFinders, planPerson, type Context } from './plan-person';
import { findReach, type Reach } from './reach';
import { inLoops, Roster } from './roster';

const TAKEN = {
  zh: '已属于另一名员工（可能已离职）',
  en: 'Someone else has it already, perhaps a leaver',
};

/** A value counts as taken even if this import frees it: the database checks row by row. */
function checkUnique(people: Planned[], everyone: Listed[], cipher: Cipher): void {
  const unique = [
    [
      'loginName',
      (one: Listed) => one.loginName.toLowerCase(),
      (text: string) => text.toLowerCase(),
    ],
    ['staffNo', (one: Listed) => one.staffNo, (text: string) => text],
    ['idNumber', (one: Listed) => one.idNumberDigest, (text: string) => cipher.digest(text)],
  ] as const;
  for (const [key, storedForm, formOf] of unique) {
    const holders = new Map(everyone.map((one) => [storedForm(one), one.id]));
    const rows = new Map<string, number>();
    for (const { id, after, source, faults } of people) {
      if (!source.cells[key] || !after[key]) continue;
      const form = formOf(after[key]);
      const row = rows.get(form);
      if (row)
        faults.push({ key, text: { zh: `与第 ${row} 行重复`, en: `Row ${row} has it too` } });
      else if ((holders.get(form) ?? id) !== id) faults.push({ key, text: TAKEN });
      else rows.set(form, source.number);
    }
  }
}

function settleManagers(people: Planned[], everyone: Listed[], roster: Roster): void {
  const managerOf = new Map(everyone.map(({ id, managerId }) => [id, managerId]));
  for (const person of people) {
    const cell = person.source.cells.managerId;
    if (!cell || person.stored?.mayEdit === false) continue;
    const found = roster.find(cell, person.before.managerId);
    if ('fault' in found) person.faults.push({ key: 'managerId', text: found.fault });
    else {
      person.after = { ...person.after, managerId: found.value };
      managerOf.set(person.id, found.value);
    }
  }
  const looped = inLoops(managerOf);
  const text = {
    zh: '直属上级不能是本人或本人的下属',
    en: "A person's manager can't be themselves or someone under them",
  };
  for (const { id, before, after, faults } of people) {
    if (looped.has(id) && after.managerId !== before.managerId)
      faults.push({ key: 'managerId', text });
  }
}

function settleHeads(
  people: Planned[],
  roster: Roster,
  stored: Map<number, number>,
  mayEdit: Reach,
): Plan['heads'] {
  const heads: Plan['heads'] = new Map();
  const claims = new Map<number, { userId: number; row: number }>();
  for (const { id, source, after, faults, stored: person } of people) {
    const cell = source.cells.head;
    const isSelf = readYesNo(cell ?? '');
    if (
      !cell ||
      isSelf === false ||
      faults.some(({ key }) => key === 'deptId' || key === 'loginName')
    )
      continue;
    const refuse = (zh: string, en: string): unknown =>
      faults.push({ key: 'head', text: { zh, en } });
    const { deptId } = after;
    const before = stored.get(deptId ?? 0) ?? null;
    const found = isSelf ? { value: id } : roster.find(cell, before);
    const claim = claims.get(deptId ?? 0);
    if (!deptId) refuse('请先填写部门', 'They need a department first');
    else if ('fault' in found) refuse(found.fault.zh, found.fault.en);
    else if (claim && claim.userId !== found.value) {
      refuse(
        `第 ${claim.row} 行已为该部门指定了负责人`,
        `Row ${claim.row} gives this department another head`,
      );
    } else if (found.value !== before && !mayEdit(deptId)) {
      refuse('您无权修改该部门', 'You may not change that department');
    } else if (found.value !== before && isSelf && person?.account.status === 'disabled') {
      refuse('负责人必须是在职员工', 'The head must be an active member of staff');
    } else {
      claims.set(deptId, claim ?? { userId: found.value, row: source.number });
      if (found.value !== before) heads.set(deptId, { before, after: found.value });
    }
  }
  return heads;
}

/** Works out what these rows would do, under the rules and scopes of the screens. It stores nothing. */
export async function makePlan(caller: SignedIn, sources: Source[], report: Report): Promise<Plan> {
  const { db } = caller;
  const departments = await findDepartments(db);
  const tree = new DepartmentPaths(departments);
  const mayEditDepartment = await findReach(caller, tree, EDIT_DEPARTMENTS);
  const names = await findNames(db);
  const paths = sources.flatMap(({ cells }) => cells.deptId ?? []);
  const context: Context = {
    caller,
    today: caller.clock.today(),
    codes: await findCodes(db),
    departmentAt: tree.placeAll(paths, mayEditDepartment),
    catalogues: entryFinders(caller, names),
    reach: {
      add: await findReach(caller, tree, STAFF_PERMISSIONS.add),
      edit: await findReach(caller, tree, STAFF_PERMISSIONS.edit),
      private: await findReach(caller, tree, STAFF_PERMISSIONS.private),
    },
  };

  const everyone = await findEveryone(db);
  const byLogin = new Map(everyone.map(({ id, loginName }) => [loginName.toLowerCase(), id]));
  const idOf = ({ userId, cells: { loginName = '' } }: Source): number | undefined =>
    userId ??
    byLogin.get(loginName.toLowerCase()) ??
    byLogin.get(loginName.normalize('NFKC').toLowerCase());
  const ids = sources.flatMap((source) => idOf(source) ?? []);
  const stored = await findStored(caller, ids, () => report('checking', 0, sources.length));
  const people: Planned[] = [];
  await inSteps(
    sources,
    (done, total) => report('checking', done, total),
    (source) => people.push(planPerson(context, source, stored.get(idOf(source) ?? 0))),
  );

  const roster = new Roster([
    ...everyone,
    ...people
      .filter((person) => person.stored?.mayEdit !== false)
      .map(({ id, after, stored: known }) => ({
        ...after,
        id,
        status: known?.account.status ?? 'active',
      })),
  ]);
  checkUnique(people, everyone, caller.cipher);
  settleManagers(people, everyone, roster);
  const headOf = new Map(
    (await db.select().from(departmentHeads)).map((head) => [head.deptId, head.userId]),
  );
  const heads = settleHeads(people, roster, headOf, mayEditDepartment);
  for (const person of people) person.changed = changedNames(person.before, person.after);
  return { people, roster, tree, treeMark: markOf(departments), names, heads };
}
