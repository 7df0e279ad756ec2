import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { Cipher } from '@/hrmserver/platform/cipher';
import type { Db } from '@/hrmserver/platform/database/database';
import { named } from '@/hrmserver/platform/directory/people';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import type { users } from '@/hrmserver/platform/identity/tables';
import type { staffFields } from '@/lib/contract/staff-fields';
import { staffRecords, type StaffRecord } from '../tables';

/** A person's account and record as one, with numbers in the clear and '' for no date. */
export type StaffValues = Omit<z.output<typeof staffFields>, 'files'>;

export const NO_VALUES: StaffValues = {
  name: '',
  loginName: '',
  staffNo: '',
  email: '',
  mobile: '',
  officePhone: '',
  deptId: null,
  managerId: null,
  postId: null,
  rankId: null,
  entityId: null,
  employmentType: '',
  workplace: '',
  hireDate: '',
  careerStartDate: '',
  sex: '',
  idType: '',
  idNumber: '',
  birthDate: '',
  birthdayType: 'solar',
  lunarMonth: null,
  lunarDay: null,
  personalEmail: '',
  address: '',
  emergencyName: '',
  emergencyRelation: '',
  emergencyPhone: '',
  bankName: '',
  bankAccount: '',
  education: [],
  children: [],
};

export const VALUE_NAMES = Object.keys(NO_VALUES) as (keyof StaffValues)[];

export async function findRecord(db: Db, userId: number): Promise<StaffRecord | undefined> {
  const [record] = await db.select().from(staffRecords).where(eq(staffRecords.userId, userId));
  return record;
}

export function valuesOf(
  cipher: Cipher,
  account: Account,
  record?: StaffRecord | null,
): StaffValues {
  const stored: Record<string, unknown> = { ...record, ...account };
  const values = Object.fromEntries(
    VALUE_NAMES.map((name) => [name, stored[name] ?? NO_VALUES[name]]),
  );
  const open = (text = ''): string => text && cipher.decrypt(text);
  return {
    ...(values as StaffValues),
    idNumber: open(record?.idNumber),
    bankAccount: open(record?.bankAccount),
  };
}

export interface StaffColumns {
  account: Omit<typeof users.$inferInsert, 'createdAt'>;
  record: Omit<typeof staffRecords.$inferInsert, 'userId'>;
}

export function columnsOf(cipher: Cipher, values: StaffValues): StaffColumns {
  const { name, loginName, staffNo, email, deptId, managerId, ...record } = values;
  const { idNumber, bankAccount } = record;
  return {
    account: { ...named(name), loginName, staffNo, email, deptId, managerId },
    record: {
      ...record,
      hireDate: record.hireDate || null,
      careerStartDate: record.careerStartDate || null,
      birthDate: record.birthDate || null,
      idNumber: idNumber && cipher.encrypt(idNumber),
      idNumberDigest: idNumber ? cipher.digest(idNumber) : null,
      bankAccount: bankAccount && cipher.encrypt(bankAccount),
    },
  };
}
