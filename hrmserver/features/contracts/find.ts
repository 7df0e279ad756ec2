import { and, count, desc, eq, gt, inArray, max, ne, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { requests } from '@/hrmserver/features/approvals/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { contains, only, type PageRequest } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { lastDayOf } from '@/lib/common/contract-term';
import { isTerm, type ContractStatus } from '@/lib/contract/contract-words';
import { LIST_CONTRACTS, type ContractFilter, type contractRow } from '@/lib/contract/contracts';
import { contracts } from './tables';

export type ContractRow = z.output<typeof contractRow>;

/** By the company's calendar, so a contract is in force through the whole of its last day. */
const statusOn = (today: string): SQL<ContractStatus> => sql`case
  when ${contracts.state} = 'approving' and exists (select from ${requests}
    where ${requests.id} = ${contracts.requestId} and ${requests.status} = 'returned') then 'returned'
  when ${contracts.state} <> 'done' or ${contracts.kind} not in ('labour', 'internship')
    then ${contracts.state}
  when ${contracts.lastDay} < ${today}
    then case when ${contracts.isEndedEarly} then 'terminated' else 'expired' end
  when ${contracts.startDate} > ${today} then 'upcoming'
  else 'active' end`;

/** A condition on `contracts` and their people's `users`. */
export function matching(
  { user, clock }: SignedIn,
  { keyword, kind, status }: ContractFilter,
): SQL | undefined {
  return and(
    peopleInScope(user, LIST_CONTRACTS),
    contains(keyword, contracts.number, users.name, users.staffNo),
    kind && eq(contracts.kind, kind),
    status && eq(statusOn(clock.today()), status),
  );
}

export async function countRows({ db }: Services, where: SQL | undefined): Promise<number> {
  const rows = db
    .select({ total: count() })
    .from(contracts)
    // PostgreSQL leaves out a left join that no condition uses.
    .leftJoin(users, eq(users.id, contracts.userId));
  return only(await rows.where(where)).total;
}

/** The newest first. */
export async function readRows(
  { db, clock }: Services,
  where: SQL | undefined,
  { page, limit }: PageRequest,
): Promise<ContractRow[]> {
  const { id, kind, number, userId, parentId, entityName, postName, startDate, lastDay } =
    contracts;
  const rows = await db
    .select({
      ...{ id, kind, number, userId, parentId, entityName, postName, startDate, lastDay },
      userName: users.name,
      status: statusOn(clock.today()),
    })
    .from(contracts)
    .innerJoin(users, eq(users.id, userId))
    .where(where)
    .orderBy(desc(id))
    .limit(limit)
    .offset((page - 1) * limit);
  return rows.map((row) => ({
    ...row,
    number: row.number ?? '',
    lastDay: row.lastDay ?? '',
    isRenewal: isTerm(row.kind) && row.parentId !== null,
  }));
}

/** The last day of each of these people's latest signed internship agreement. */
export async function findInternshipEnds(
  db: Db,
  userIds: number[],
): Promise<Map<number, string | null>> {
  const rows = await db
    .select({ userId: contracts.userId, lastDay: max(contracts.lastDay) })
    .from(contracts)
    .where(
      and(
        inArray(contracts.userId, userIds),
        eq(contracts.kind, 'internship'),
        eq(contracts.state, 'done'),
      ),
    )
    .groupBy(contracts.userId);
  return new Map(rows.map(({ userId, lastDay }) => [userId, lastDay]));
}

/** The last day of each one's probation, by the contract that their present employment began with. */
export async function findProbationEnds(
  db: Db,
  people: { id: number; hireDate: string | null }[],
): Promise<Map<number, string>> {
  const rows = await db
    .select()
    .from(contracts)
    .where(
      and(
        amongIds(
          contracts.userId,
          people.map(({ id }) => id),
        ),
        eq(contracts.kind, 'labour'),
        ne(contracts.state, 'void'),
        gt(contracts.probationMonths, 0),
      ),
    )
    .orderBy(eq(contracts.state, 'done'), contracts.startDate);
  const hired = new Map(people.map(({ id, hireDate }) => [id, hireDate ?? '']));
  const ends = rows.map(
    (row) => [row.userId, lastDayOf(row.startDate, row.probationMonths)] as const,
  );
  return new Map(ends.filter(([userId, end]) => end >= (hired.get(userId) ?? '')));
}
