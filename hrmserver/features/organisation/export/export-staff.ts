import { and, count, eq, gt, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { only } from '@/hrmserver/platform/database/queries';
import { findDepartments } from '@/hrmserver/platform/directory/departments';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import {
  EXPORT_BATCH,
  inBatches,
  spreadsheetResponse,
} from '@/hrmserver/platform/http/spreadsheet';
import { users } from '@/hrmserver/platform/identity/tables';
import { nameIn } from '@/hrmserver/platform/names';
import { forbidden } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import { maskNumber } from '@/lib/common/personal-numbers';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { EXPORT_STAFF, exportStaff } from '@/lib/contract/staff-sheets';
import { isCoded, isPrivate, STAFF_COLUMNS, type ColumnKey } from '../import/columns';
import { findCodes, findNames, reaches } from '../import/company';
import { DepartmentPaths } from '../import/department-paths';
import { targetOf } from '../staff/audit-actions';
import { matchingStaff } from '../staff/find-staff';
import { valuesOf, type StaffValues } from '../staff/values';
import { departmentHeads, staffRecords } from '../tables';

const fields = { rows: { zh: '行数', en: 'Rows' }, filters: { zh: '筛选条件', en: 'Filters' } };

export const exportActions = {
  masked: { name: 'staff.export', label: { zh: '导出员工', en: 'Exported staff' }, fields },
  revealed: {
    name: 'staff.exportRevealed',
    label: {
      zh: '导出员工（含完整证件号和银行账号）',
      en: 'Exported staff with ID and bank numbers',
    },
    fields,
  },
} satisfies Record<string, AuditAction>;

interface Row {
  id: number;
  values: StaffValues;
  leaveDate: string;
  manager: string;
  seesPrivate: boolean;
  mayReveal: boolean;
}

const managers = alias(users, 'managers');
const isOwnRecord = eq(staffRecords.userId, users.id);

/** Finds the ids first, so that only the batch's rows are joined. */
async function readBatch(
  { db, user, cipher }: SignedIn,
  where: SQL | undefined,
  afterId = 0,
): Promise<Row[]> {
  const ids = await db
    .select({ id: users.id })
    .from(users)
    .leftJoin(staffRecords, isOwnRecord)
    .where(and(where, gt(users.id, afterId)))
    .orderBy(users.id)
    .limit(EXPORT_BATCH);
  const rows = await db
    .select({
      account: users,
      record: staffRecords,
      manager: { name: managers.name, loginName: managers.loginName },
      seesPrivate: reaches(user, STAFF_PERMISSIONS.private),
      mayReveal: reaches(user, STAFF_PERMISSIONS.reveal),
    })
    .from(users)
    .leftJoin(
      staffRecords,
      and(isOwnRecord, sql`${staffRecords.userId} between ${afterId} and ${ids.at(-1)?.id ?? 0}`),
    )
    .leftJoin(managers, eq(managers.id, users.managerId))
    .where(
      amongIds(
        users.id,
        ids.map(({ id }) => id),
      ),
    )
    .orderBy(users.id);
  return rows.map(({ account, record, manager, ...rights }) => ({
    ...rights,
    id: account.id,
    values: valuesOf(cipher, account, record),
    leaveDate: record?.leaveDate ?? '',
    manager: manager ? targetOf(manager) : '',
  }));
}

/** Words each cell as the import reads it. */
async function cellWriter(
  { db, locale }: SignedIn,
  reveal: boolean,
): Promise<(key: ColumnKey, row: Row) => string> {
  const tree = new DepartmentPaths(await findDepartments(db));
  const [codes, names] = [await findCodes(db), await findNames(db)];
  const headOf = new Map(
    (await db.select().from(departmentHeads)).map(({ deptId, userId }) => [deptId, userId]),
  );
  return (key, { id, values, manager, seesPrivate, mayReveal }) => {
    if (isPrivate(key) && !seesPrivate) return '';
    if (isCoded(key)) {
      const entry = codes[key].find(({ value }) => value === values[key]);
      return entry ? nameIn(locale, entry.label, entry.labelEn) : values[key];
    }
    switch (key) {
      case 'head':
        return headOf.get(values.deptId ?? 0) === id ? { zh: '是', en: 'Yes' }[locale] : '';
      case 'deptId':
        return tree.pathOf(values.deptId);
      case 'managerId':
        return manager;
      case 'postId':
      case 'rankId':
      case 'entityId':
        return names[key].get(values[key] ?? 0) ?? '';
      case 'idNumber':
      case 'bankAccount':
        return reveal && mayReveal ? values[key] : maskNumber(values[key]);
      default:
        return String(values[key] ?? '');
    }
  };
}

export const exportRoute: Route = handle(exportStaff, async (caller) => {
  const { db, user, input } = caller;
  const { reveal, ...filters } = input;
  if (reveal && !hasPermission(user, [STAFF_PERMISSIONS.reveal])) throw forbidden();
  const where = and(matchingStaff(caller, filters), peopleInScope(user, EXPORT_STAFF));
  const { total } = only(
    await db
      .select({ total: count() })
      .from(users)
      .leftJoin(staffRecords, isOwnRecord)
      .where(where),
  );
  const write = await cellWriter(caller, reveal);
  const withPrivate = hasPermission(user, [STAFF_PERMISSIONS.private]);
  const columns = STAFF_COLUMNS.filter(({ key }) => withPrivate || !isPrivate(key)).map(
    ({ key, title, width }) => ({ title, width, value: (row: Row) => write(key, row) }),
  );
  const name = { zh: '员工档案', en: 'Staff' };
  const response = await spreadsheetResponse(
    caller,
    { total, batches: inBatches<Row>((last) => readBatch(caller, where, last?.id)) },
    {
      name,
      columns: [
        ...columns,
        { title: STAFF_LABELS.leaveDate, width: 13, value: (row) => row.leaveDate },
      ],
    },
  );
  const chosen = Object.entries(filters).map(([filter, value]) => `${filter}=${value}`);
  await audit(db, caller, reveal ? exportActions.revealed : exportActions.masked, {
    target: name[caller.locale],
    after: { rows: String(total), filters: chosen.join(', ') },
  });
  return response;
});
