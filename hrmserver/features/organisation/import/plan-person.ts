import { mayActOn } from '@/hrmserver/platform/accounts/policy';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Reading } from '@/hrmserver/platform/sheets/cells';
import { hasPermission } from '@/lib/common/permissions';
import { catalogueForm } from '@/lib/contract/organisation';
import { CATALOGUES, type Catalogue } from '../catalogues';
import { mayMove, MOVES_PAY } from '../staff/policy';
import { faultsIn, withChanges } from '../staff/rules';
import { NO_VALUES, valuesOf } from '../staff/values';
import { isPrivate, STAFF_COLUMNS, type ColumnKey } from './columns';
import type { Codes, Names, Stored } from './company';
import type { Fault, Planned, Source } from './plan';
import type { Reach } from './reach';
import { readValue } from './read-values';

export interface Context {
  caller: SignedIn;
  today: string;
  codes: Codes;
  departmentAt: Map<string, Reading<number>>;
  catalogues: Map<ColumnKey, (name: string) => Reading<number>>;
  reach: Record<'add' | 'edit' | 'private', Reach>;
}

const MAX_NEW_ENTRIES = 2000;

const REQUIRED = { zh: '不能为空', en: 'Is required' };
const OUT_OF_REACH = {
  zh: '该登录名已存在，且您无权修改该员工',
  en: 'Someone has this login name, and you may not change them',
};
const OUT_OF_SCOPE = {
  zh: '您无权在该部门新增或调入员工',
  en: 'You may not add or move people to that department',
};
const NOT_PRIVATE = { zh: '您没有修改个人信息的权限', en: 'You may not change private details' };
const NOT_ACCOUNT = {
  zh: '该员工拥有您不能授予的角色，登录名和邮箱只能由管理员修改',
  en: "This person has a role that you can't grant, so an administrator must change their login name or email",
};

/** Finds a post, rank or entity by name, and adds to `names` one that is missing. */
function entryFinder(
  { user }: SignedIn,
  { calls }: Catalogue,
  names: Map<number, string>,
): (name: string) => Reading<number> {
  const ids = new Map([...names].flatMap(([id, name]) => [[name.toLowerCase(), id] as const]));
  for (const [id, name] of names) ids.set(name, id);
  const { access } = calls.create;
  const mayAdd = access.kind === 'permission' && hasPermission(user, [access.permission]);
  let added = 0;
  return (name) => {
    const known = ids.get(name) ?? ids.get(name.toLowerCase());
    if (known) return { value: known };
    if (!catalogueForm.shape.name.safeParse(name).success) {
      return { fault: { zh: '名称过长', en: 'The name is too long' } };
    }
    if (!mayAdd) {
      return {
        fault: {
          zh: `“${name}”不存在，您也无权新建`,
          en: `There is no “${name}”, and you may not add it`,
        },
      };
    }
    if (added === MAX_NEW_ENTRIES) {
      return {
        fault: { zh: `一次最多新建 ${added} 项`, en: `At most ${added} can be added at once` },
      };
    }
    const id = -++added;
    names.set(id, name);
    ids.set(name.toLowerCase(), id);
    return { value: id };
  };
}

export function entryFinders(caller: SignedIn, names: Names): Context['catalogues'] {
  return new Map(CATALOGUES.map((one) => [one.field, entryFinder(caller, one, names[one.field])]));
}

/** One row by itself. Its manager, and what it shares with other rows, are settled afterwards. */
export function planPerson(context: Context, source: Source, stored?: Stored): Planned {
  const { caller, reach } = context;
  const { cells } = source;
  const faults: Fault[] = [];
  const id = stored?.account.id ?? -source.number;
  if (stored && !stored.mayEdit) {
    faults.push({ key: 'loginName', text: OUT_OF_REACH });
    return { source, id, stored, before: NO_VALUES, after: NO_VALUES, changed: [], faults };
  }

  const before = stored ? valuesOf(caller.cipher, stored.account, stored.record) : NO_VALUES;
  const place = context.departmentAt.get(cells.deptId ?? '');
  const deptId = place && 'value' in place ? place.value : before.deptId;
  const seesPrivate = stored ? stored.seesPrivate : reach.private(deptId);
  const given: Record<string, unknown> = {};
  for (const { key, required } of STAFF_COLUMNS) {
    const cell = cells[key];
    if (!cell && required && !stored) faults.push({ key, text: REQUIRED });
    if (!cell || key === 'head' || key === 'managerId') continue;
    const reading =
      isPrivate(key) && !seesPrivate
        ? { fault: NOT_PRIVATE }
        : ((key === 'deptId' ? place : context.catalogues.get(key)?.(cell)) ??
          readValue(key, cell, before, context.codes));
    if ('fault' in reading) faults.push({ key, text: reading.fault });
    else given[key] = reading.value;
  }
  // A login name finds its person in any case, which is no reason to change it.
  if (String(given.loginName).toLowerCase() === before.loginName.toLowerCase())
    delete given.loginName;

  const after = withChanges(before, given);
  const leaveDate = stored?.record?.leaveDate ?? '';
  for (const { field, text } of faultsIn(after, { today: context.today, leaveDate })) {
    faults.push({ key: field as ColumnKey, text });
  }
  const isPlaced = stored ? deptId === before.deptId || reach.edit(deptId) : reach.add(deptId);
  if (!isPlaced) faults.push({ key: 'deptId', text: OUT_OF_SCOPE });
  if (stored && deptId !== before.deptId && !mayMove(caller.user, stored.roles)) {
    faults.push({ key: 'deptId', text: MOVES_PAY });
  }
  for (const key of stored ? (['loginName', 'email'] as const) : []) {
    if (
      after[key] !== before[key] &&
      !mayActOn(caller.user, 'edit', { id, roles: stored?.roles ?? [] })
    ) {
      faults.push({ key, text: NOT_ACCOUNT });
    }
  }
  return { source, id, stored, before, after, changed: [], faults };
}
