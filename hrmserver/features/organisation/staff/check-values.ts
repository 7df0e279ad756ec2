import { and, eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { violates } from '@/hrmserver/platform/database/queries';
import { findEnabledEntries } from '@/hrmserver/platform/dictionaries/values';
import { departments } from '@/hrmserver/platform/directory/tables';
import { UNIQUE_LOGIN_NAME, UNIQUE_STAFF_NO, users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import { STAFF_DICTIONARIES, STAFF_LABELS } from '@/lib/contract/staff-fields';
import { CATALOGUES } from '../catalogues';
import { findManagerIds, REPORTING_LINES } from '../reporting-lines';
import { UNIQUE_ID_NUMBER } from '../tables';
import type { StaffValues } from './values';

type Field = keyof typeof STAFF_LABELS;

export const LISTED = [{ field: 'deptId', table: departments } as const, ...CATALOGUES];

function noSuch(field: Field): Error {
  const { zh, en } = STAFF_LABELS[field];
  return badValue(field, {
    zh: `所选${zh}不存在或已停用`,
    en: `${en}: that choice does not exist or is disabled`,
  });
}

export async function checkCode(tx: Tx, field: Field, type: string, value: string): Promise<void> {
  if (value && !(await findEnabledEntries(tx, type)).some((entry) => entry.value === value)) {
    throw noSuch(field);
  }
}

async function checkManager(tx: Tx, userId: number | undefined, managerId: number): Promise<void> {
  await oneAtATime(tx, REPORTING_LINES);
  if ((await tx.$count(users, and(eq(users.id, managerId), eq(users.status, 'active')))) === 0) {
    throw noSuch('managerId');
  }
  if (userId && [managerId, ...(await findManagerIds(tx, managerId))].includes(userId)) {
    throw badValue('managerId', {
      zh: '直属上级不能是本人或本人的下属',
      en: "A person's manager can't be themselves or someone under them",
    });
  }
}

/** Only what has changed is looked up, so that a value which has since been disabled can stay. */
export async function checkReferences(
  tx: Tx,
  userId: number | undefined,
  before: StaffValues,
  after: StaffValues,
): Promise<void> {
  const isNew = (field: keyof StaffValues): boolean => after[field] !== before[field];
  for (const { field, table } of LISTED) {
    const id = after[field];
    if (id && isNew(field) && (await tx.$count(table, eq(table.id, id))) === 0) throw noSuch(field);
  }
  if (after.managerId && isNew('managerId')) await checkManager(tx, userId, after.managerId);
  for (const field of (['employmentType', 'sex', 'idType'] as const).filter(isNew)) {
    await checkCode(tx, field, STAFF_DICTIONARIES[field], after[field]);
  }
  for (const { degree } of after.education) {
    if (before.education.some((known) => known.degree === degree)) continue;
    await checkCode(tx, 'education', STAFF_DICTIONARIES.degree, degree);
  }
}

const UNIQUE = [
  ['loginName', UNIQUE_LOGIN_NAME],
  ['staffNo', UNIQUE_STAFF_NO],
  ['idNumber', UNIQUE_ID_NUMBER],
] as const;

export function explainTaken(error: unknown): never {
  const field = UNIQUE.find(([, constraint]) => violates(error, constraint))?.[0];
  if (!field) throw error;
  const { zh, en } = STAFF_LABELS[field];
  throw badValue(field, {
    zh: `该${zh}已属于另一名员工（可能已离职）`,
    en: `${en}: someone else has it already, perhaps a leaver`,
  });
}
