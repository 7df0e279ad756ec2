import { desc, eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { Change } from '@/hrmserver/platform/audit/tables';
import type { Clock } from '@/hrmserver/platform/clock';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import { maskNumber } from '@/lib/common/personal-numbers';
import type { staffEvent } from '@/lib/contract/staff';
import { jobFields } from '@/lib/contract/staff-fields';
import { staffEvents } from '../tables';
import { LISTED } from './check-values';
import { changedNames } from './rules';
import type { StaffValues } from './values';

type Name = keyof StaffValues;

/** Whoever acts. A job has no user. */
export interface Recorder {
  clock: Clock;
  user?: { name: string };
}

export function isJobField(field: string): boolean {
  return field in jobFields.shape || field === 'leaveDate';
}

/** A value as the history keeps it. `nameOf` gives the name of the record that an id refers to. */
export function wordValue(values: StaffValues, name: Name, nameOf: (id: number) => string): string {
  if (name === 'idNumber' || name === 'bankAccount') return maskNumber(values[name]);
  if (name === 'education' || name === 'children') {
    return values[name]
      .map((row) =>
        ('school' in row ? [row.school, row.major, row.graduationDate] : [row.name, row.birthDate])
          .filter(Boolean)
          .join(' '),
      )
      .join('; ');
  }
  const value = values[name];
  return typeof value === 'number' && name.endsWith('Id') ? nameOf(value) : String(value ?? '');
}

async function wordStored(db: Db, values: StaffValues, name: Name): Promise<string> {
  const table = name === 'managerId' ? users : LISTED.find(({ field }) => field === name)?.table;
  const id = table && Number(values[name]);
  const [found] =
    table && id ? await db.select({ name: table.name }).from(table).where(eq(table.id, id)) : [];
  return wordValue(values, name, () => found?.name ?? '');
}

export async function describeChanges(
  db: Db,
  before: StaffValues,
  after: StaffValues,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const field of changedNames(before, after)) {
    changes.push({
      field,
      before: await wordStored(db, before, field),
      after: await wordStored(db, after, field),
    });
  }
  return changes;
}

export type NewEvent = Pick<
  typeof staffEvents.$inferInsert,
  'userId' | 'kind' | 'changes' | 'leftDeptId'
> & { date?: string };

export async function recordEvents(
  tx: Tx,
  { clock, user }: Recorder,
  events: NewEvent[],
): Promise<void> {
  if (events.length === 0) return;
  const shared = { recordedAt: clock.now(), recordedBy: user?.name };
  await tx
    .insert(staffEvents)
    .values(events.map((event) => ({ ...event, ...shared, date: event.date || clock.today() })));
}

export async function findHistory(
  { db, clock }: { db: Db; clock: Clock },
  userId: number,
  { withPrivate }: { withPrivate: boolean },
): Promise<z.output<typeof staffEvent>[]> {
  const events = await db
    .select()
    .from(staffEvents)
    .where(eq(staffEvents.userId, userId))
    .orderBy(desc(staffEvents.date), desc(staffEvents.id));
  return events
    .map((event) => ({
      ...event,
      recordedAt: clock.format(event.recordedAt),
      changes: event.changes.filter(({ field }) => withPrivate || isJobField(field)),
    }))
    .filter(({ kind, changes }) => kind !== 'changed' || changes.length > 0);
}
