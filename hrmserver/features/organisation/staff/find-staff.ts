import {
  and,
  asc,
  desc,
  eq,
  gt,
  inArray,
  isNotNull,
  isNull,
  lte,
  not,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongFound } from '@/hrmserver/platform/database/bulk';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { isInOrBelow } from '@/hrmserver/platform/directory/departments';
import { isFoundBy } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import { maskNumber, readMobile } from '@/lib/common/personal-numbers';
import type { Page } from '@/lib/contract/fields';
import {
  STAFF_PERMISSIONS,
  type listStaff,
  type staffFilters,
  type staffRecord,
  type staffRow,
  type staffStatus,
} from '@/lib/contract/staff';
import { legalEntities, posts, ranks, staffRecords } from '../tables';
import { actionsFor, requireReadable, seesPrivate, STAFF_RECORD } from './policy';
import { findRecord, valuesOf } from './values';

type Filters = z.output<typeof staffFilters>;
type Status = z.output<typeof staffStatus>;

const managers = alias(users, 'managers');
const isOwnRecord = eq(staffRecords.userId, users.id);

function hasStatus(services: Services, status: Filters['status']): SQL | undefined {
  const stays = isNull(users.accessEndsAt);
  const today = services.clock.today();
  switch (status) {
    case undefined:
      return hasNotLeft(services);
    case 'all':
      return undefined;
    case 'left':
      return not(hasNotLeft(services));
    case 'leaving':
      return gt(users.accessEndsAt, services.clock.now());
    case 'pending':
      return and(stays, gt(staffRecords.hireDate, today));
    case 'active':
      return and(stays, or(isNull(staffRecords.hireDate), lte(staffRecords.hireDate, today)));
  }
}

export function statusOf(
  { clock }: Services,
  accessEndsAt: Date | null,
  hireDate: string | null | undefined,
): Status {
  if (accessEndsAt) return accessEndsAt <= clock.now() ? 'left' : 'leaving';
  return (hireDate ?? '') > clock.today() ? 'pending' : 'active';
}

/** As an array, since PostgreSQL can then combine its index with that of the names. */
function hasMobile(mobile: string): SQL {
  return amongFound(
    users.id,
    sql`select owner.user_id from ${staffRecords} owner where owner.mobile = ${mobile}`,
  );
}

/** A condition on `users`, left joined to `staffRecords`. The reader's scope is part of it. */
export function matchingStaff(caller: SignedIn, filters: Filters): SQL | undefined {
  const { keyword, deptId, ownDeptId } = filters;
  const mobile = keyword && readMobile(keyword);
  const chosen = (['postId', 'rankId', 'entityId', 'employmentType'] as const).flatMap((field) => {
    const value = filters[field];
    return value ? eq(staffRecords[field], value) : [];
  });
  return and(
    peopleInScope(caller.user, STAFF_PERMISSIONS.list),
    hasStatus(caller, filters.status),
    mobile ? or(isFoundBy(keyword), hasMobile(mobile)) : isFoundBy(keyword),
    deptId ? isInOrBelow(users.deptId, deptId) : undefined,
    ownDeptId ? eq(users.deptId, ownDeptId) : undefined,
    ...chosen,
  );
}

/** In the order of the ids. */
async function showStaff(services: Services, ids: number[]): Promise<z.output<typeof staffRow>[]> {
  const rows = await services.db
    .select({
      account: users,
      record: staffRecords,
      deptName: departments.name,
      managerName: managers.name,
      postName: posts.name,
      rankName: ranks.name,
      entityName: legalEntities.name,
    })
    .from(users)
    .leftJoin(staffRecords, isOwnRecord)
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(managers, eq(managers.id, users.managerId))
    .leftJoin(posts, eq(posts.id, staffRecords.postId))
    .leftJoin(ranks, eq(ranks.id, staffRecords.rankId))
    .leftJoin(legalEntities, eq(legalEntities.id, staffRecords.entityId))
    .where(inArray(users.id, ids));
  const byId = new Map(rows.map((row) => [row.account.id, row]));
  return ids
    .flatMap((id) => byId.get(id) ?? [])
    .map(({ account, record, ...names }) => ({
      ...account,
      mobile: record?.mobile ?? '',
      officePhone: record?.officePhone ?? '',
      deptName: names.deptName ?? '',
      managerName: names.managerName ?? '',
      postId: record?.postId ?? null,
      postName: names.postName ?? '',
      rankId: record?.rankId ?? null,
      rankName: names.rankName ?? '',
      entityId: record?.entityId ?? null,
      entityName: names.entityName ?? '',
      employmentType: record?.employmentType ?? '',
      workplace: record?.workplace ?? '',
      hireDate: record?.hireDate ?? '',
      careerStartDate: record?.careerStartDate ?? '',
      leaveDate: record?.leaveDate ?? '',
      status: statusOf(services, account.accessEndsAt, record?.hireDate),
    }));
}

async function findPageIds(
  caller: SignedIn,
  query: z.output<typeof listStaff.request>,
): Promise<Page<{ id: number }>> {
  const { db } = caller;
  const { sort, page, limit } = query;
  const where = matchingStaff(caller, query);
  const direction = query.order === 'asc' ? asc : desc;
  const first = {
    id: [],
    staffNo: [direction(users.staffNo)],
    hireDate: [sql`${direction(staffRecords.hireDate)} nulls last`],
  };

  // A search may have to read everyone, so its page and its count come from the same pass.
  if (query.keyword) {
    const order = sql.join([...first[sort], direction(users.id)], sql`, `);
    const slice = sql`[${(page - 1) * limit + 1}::int : ${page * limit}::int]`;
    const { ids, total } = only(
      await db
        .select({
          ids: sql<number[] | null>`(array_agg(${users.id} order by ${order}))${slice}`,
          total: sql<number>`count(*)::int`,
        })
        .from(users)
        .leftJoin(staffRecords, isOwnRecord)
        .where(where),
    );
    return {
      list: (ids ?? []).map((id) => ({ id })),
      total,
      page,
      limit,
      pages: Math.ceil(total / limit),
    };
  }

  const total = db
    .select({ count: sql<number>`count(*)::int` })
    .from(users)
    .leftJoin(staffRecords, isOwnRecord)
    .where(where)
    .then((found) => only(found).count);
  const read = (also: SQL | undefined, order: SQL[]): Promise<Page<{ id: number }>> =>
    readPage(
      db
        .select({ id: users.id })
        .from(users)
        .leftJoin(staffRecords, isOwnRecord)
        .where(and(where, also))
        .orderBy(...order, direction(users.id)),
      total,
      query,
    );
  // Those without a hire date come last, so the index of dates serves every page before them.
  if (sort === 'hireDate') {
    const dated = await read(isNotNull(staffRecords.hireDate), [direction(staffRecords.hireDate)]);
    if (dated.list.length === limit) return dated;
  }
  return read(undefined, first[sort]);
}

/** Finds the page's ids first, so that only its rows are joined to their names. */
export async function findStaffPage(
  caller: SignedIn,
  query: z.output<typeof listStaff.request>,
): Promise<z.output<typeof listStaff.reply>> {
  const page = await findPageIds(caller, query);
  return {
    ...page,
    list: await showStaff(
      caller,
      page.list.map(({ id }) => id),
    ),
  };
}

export async function findStaffRecord(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof staffRecord>> {
  const { db, user, cipher } = caller;
  const standing = await requireReadable(db, user, id);
  const row = only(await showStaff(caller, [id]));
  const shown = { ...row, actions: actionsFor(user, standing, row.status) };
  if (!seesPrivate(standing)) return shown;

  const record = await findRecord(db, id);
  const values = valuesOf(
    cipher,
    only(await db.select().from(users).where(eq(users.id, id))),
    record,
  );
  const files = (await findFilesOf(db, STAFF_RECORD, [id], 'attachment')).get(id) ?? [];
  const details = {
    ...values,
    idNumber: maskNumber(values.idNumber),
    bankAccount: maskNumber(values.bankAccount),
    files: files.map(describeFile),
    leaveReason: record?.leaveReason ?? '',
  };
  return { ...shown, details };
}
