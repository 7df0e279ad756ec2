import { and, eq, inArray, or, sql, type Column, type SQL } from 'drizzle-orm';
import { movedFrom, pastEmployments, staffRecords } from '@/hrmserver/features/organisation/public';
import { users } from '@/hrmserver/platform/identity/tables';
import { endsOfMonth } from '@/lib/common/months';
import { entries, salaries, slips, type Run } from '../tables';

// Each of these is a condition on `users`.

/** Those whose staff record or any salary names or named this employer, past staff included. */
export const belongsTo = (entityId: number | Column): SQL =>
  sql`(${movedFrom(entityId)} or ${users.id} in (
    select record.user_id from ${staffRecords} record where record.entity_id = ${entityId}
    union all select dated.user_id from ${salaries} dated where dated.entity_id = ${entityId}))`;

export const hasEntryIn = ({ id }: Run): SQL =>
  inArray(users.id, sql`(select made.user_id from ${entries} made where made.run_id = ${id})`);

export const hasSlipIn = ({ id, pass }: Record<'id' | 'pass', number | Column>): SQL =>
  sql`${users.id} in (select own.user_id from ${slips} own where own.run_id = ${id} and own.pass = ${pass})`;

/** Those whom an employer may owe for a month. Staff whom nobody pays are in every roster, to be noticed. */
export function isOnRoster(run: Run): SQL | undefined {
  const [first, last] = endsOfMonth(run.month);
  const isAway = sql`exists (select from ${staffRecords} record where record.user_id = ${users.id}
    and (record.hire_date > ${last} or record.leave_date < ${first}))`;
  const wasHere = sql`exists (select from ${pastEmployments} spell where spell.user_id = ${users.id}
    and spell.hire_date <= ${last} and spell.leave_date >= ${first})`;
  const isOnRecord = sql`${users.id} in (select record.user_id from ${staffRecords} record
    where record.entity_id = ${run.entityId} or (record.entity_id is null and record.hire_date is not null
      and not exists (select from ${salaries} dated where dated.user_id = record.user_id)))`;
  const isPaidHere = sql`${users.id} in (select dated.user_id from ${salaries} dated
    where dated.entity_id = ${run.entityId} and dated.from_date <= ${last}
      and not exists (select from ${salaries} later where later.user_id = dated.user_id
        and later.from_date > dated.from_date and later.from_date <= ${first}))`;
  return or(
    and(
      or(isOnRecord, isPaidHere, movedFrom(run.entityId, first)),
      sql`(not ${isAway} or ${wasHere})`,
    ),
    hasEntryIn(run),
  );
}

export const isSlipOf = ({ id, pass }: Run): SQL | undefined =>
  and(eq(slips.runId, id), eq(slips.pass, pass));
