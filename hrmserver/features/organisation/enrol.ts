import { eq } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { rehire } from './leaving/rehire';
import { lockPerson, STAFF_RECORD } from './staff/policy';
import {
  insertStaff,
  replaceFiles,
  requirePrivateRight,
  requireStillReached,
} from './staff/save-staff';
import { storeChange } from './staff/store-change';
import { findRecord, type StaffValues } from './staff/values';
import { staffRecords } from './tables';

export interface Enrolment {
  values: Partial<StaffValues> & Pick<StaffValues, 'hireDate'>;
  files: StoredFile[];
  /** The leaver who is this same person. */
  formerId?: number;
}

/** Whoever has this ID number, on the staff or gone. */
export async function findByIdNumber(
  db: Db,
  { cipher }: Services,
  idNumber: string,
): Promise<{ account: Account; leaveDate: string | null } | undefined> {
  const [found] = await db
    .select({ account: users, leaveDate: staffRecords.leaveDate })
    .from(staffRecords)
    .innerJoin(users, eq(users.id, staffRecords.userId))
    .where(eq(staffRecords.idNumberDigest, cipher.digest(idNumber)));
  return found;
}

/** Adds someone to the staff, or brings their record back, with the rights that either asks for. */
export async function enrol(
  tx: Tx,
  caller: SignedIn,
  { values, files, formerId: id }: Enrolment,
): Promise<Account> {
  if (!id) return insertStaff(tx, caller, values, files);
  const leaveDate = (await findRecord(tx, id))?.leaveDate ?? '';
  if (values.hireDate <= leaveDate) {
    throw badValue('startDate', {
      zh: `入职日期应晚于上次的离职日期 ${leaveDate}`,
      en: `The hire date must be after they left, on ${leaveDate}`,
    });
  }
  await rehire(tx, caller, id, values.hireDate);
  const { account, standing } = await lockPerson(tx, caller.user, 'edit', id);
  requirePrivateRight(standing, values);
  const old = (await findFilesOf(tx, STAFF_RECORD, [id], 'attachment')).get(id) ?? [];
  const also = await replaceFiles(tx, caller, id, [...old, ...files]);
  await storeChange(tx, caller, account, values, { also });
  await requireStillReached(tx, caller, 'edit', id);
  return only(await tx.select().from(users).where(eq(users.id, id)));
}
