import { eq, sql, type SQL } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { findRoles, type HeldRole } from '@/hrmserver/platform/access/roles';
import { userRoles } from '@/hrmserver/platform/access/tables';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { findEnabledEntries, type DictionaryEntry } from '@/hrmserver/platform/dictionaries/values';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { groupBy } from '@/lib/common/group-by';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { CATALOGUES, type Catalogue } from '../catalogues';
import { staffRecords, type StaffRecord } from '../tables';
import { CODED_FIELDS, type CodedField } from './columns';

/** Enough of a person to find them, and to see what is taken. */
export interface Listed extends Pick<
  Account,
  'id' | 'loginName' | 'name' | 'staffNo' | 'managerId' | 'status'
> {
  idNumberDigest: string | null;
}

/** Someone whom a row is about, and how the importer stands to them. */
export interface Stored {
  account: Account;
  record: StaffRecord | null;
  roles: HeldRole[];
  mayEdit: boolean;
  seesPrivate: boolean;
}

export type Codes = Record<CodedField, DictionaryEntry[]>;

/** For each catalogue, the names by id. */
export type Names = Record<Catalogue['field'], Map<number, string>>;

const PEOPLE_A_QUERY = 1000;

/** A column that says whether the permission reaches the person. */
export function reaches(user: User, permission: string): SQL<boolean> {
  return sql<boolean>`coalesce(${peopleInScope(user, permission)}, false)`;
}

export function findEveryone(db: Db): Promise<Listed[]> {
  const { id, loginName, name, staffNo, managerId, status } = users;
  const { idNumberDigest } = staffRecords;
  return db
    .select({ id, loginName, name, staffNo, managerId, status, idNumberDigest })
    .from(users)
    .leftJoin(staffRecords, eq(staffRecords.userId, id));
}

export async function findStored(
  { db, user }: SignedIn,
  ids: number[],
  onStep: () => Promise<void>,
): Promise<Map<number, Stored>> {
  const roles = await findRoles(db);
  const found = new Map<number, Stored>();
  for (let from = 0; from < ids.length; from += PEOPLE_A_QUERY) {
    await onStep();
    const some = ids.slice(from, from + PEOPLE_A_QUERY);
    const granted = await db.select().from(userRoles).where(amongIds(userRoles.userId, some));
    const held = groupBy(granted, ({ userId }) => userId);
    const rows = await db
      .select({
        account: users,
        record: staffRecords,
        mayEdit: reaches(user, STAFF_PERMISSIONS.edit),
        seesPrivate: reaches(user, STAFF_PERMISSIONS.private),
      })
      .from(users)
      .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
      .where(amongIds(users.id, some));
    for (const row of rows) {
      const roleIds = held.get(row.account.id)?.map(({ roleId }) => roleId);
      found.set(row.account.id, { ...row, roles: roles.filter(({ id }) => roleIds?.includes(id)) });
    }
  }
  return found;
}

export async function findCodes(db: Db): Promise<Codes> {
  const codes: Partial<Codes> = {};
  for (const field of CODED_FIELDS)
    codes[field] = await findEnabledEntries(db, STAFF_DICTIONARIES[field]);
  return codes as Codes;
}

export async function findNames(db: Db): Promise<Names> {
  const names: Partial<Names> = {};
  for (const { field, table } of CATALOGUES) {
    names[field] = new Map((await db.select().from(table)).map(({ id, name }) => [id, name]));
  }
  return names as Names;
}
