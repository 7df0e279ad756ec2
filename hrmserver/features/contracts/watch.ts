/** Who will soon be without a contract, or is already. */
import {
  and,
  count,
  eq,
  gt,
  gte,
  inArray,
  isNull,
  lte,
  ne,
  or,
  sql,
  type Column,
  type SQL,
  type Subquery,
} from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { contains, only, pageFrom } from '@/hrmserver/platform/database/queries';
import { isOfActiveAccount } from '@/hrmserver/platform/directory/present-staff';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import { lastDayOf } from '@/lib/common/contract-term';
import { dayAfter } from '@/lib/common/days';
import {
  CONTRACTS_PATH,
  EDIT_CONTRACTS,
  EXPIRING_DAYS,
  LIST_CONTRACTS,
  type listUncovered,
} from '@/lib/contract/contracts';
import { findEditors } from './news';
import { reminderAt } from './rules';
import { lockContracts } from './store';
import { contracts } from './tables';

const NAMES_SHOWN = 5;

const daysUntil = (today: string, day: string): number =>
  (Date.parse(day) - Date.parse(today)) / 86_400_000;

const isSignedTerm = (table: Record<'kind' | 'state', Column>): SQL =>
  sql`${table.kind} in ('labour', 'internship') and ${table.state} = 'done'`;

/** A person's last contract, which ends soon, and before they leave. It needs `staffRecords` joined. */
function isExpiring(db: Db, today: string): SQL | undefined {
  const later = alias(contracts, 'later');
  const followed = db
    .select({ id: later.id })
    .from(later)
    .where(
      and(
        eq(later.userId, contracts.userId),
        isSignedTerm(later),
        gt(later.startDate, contracts.startDate),
      ),
    );
  return and(
    isSignedTerm(contracts),
    gte(contracts.lastDay, today),
    lte(contracts.lastDay, dayAfter(today, EXPIRING_DAYS)),
    sql`not exists ${followed}`,
    or(isNull(staffRecords.leaveDate), gt(staffRecords.leaveDate, contracts.lastDay)),
  );
}

type Listed = Subquery<'listed'>;

/** Each with the day since when. `where` is on `users`, which PostgreSQL reads only if it must. */
function withoutContract(db: Db, today: string, where: SQL | undefined): Listed {
  const { userId, hireDate, leaveDate, employmentType } = staffRecords;
  const isTheirs = and(eq(contracts.userId, userId), isSignedTerm(contracts));
  const covering = db
    .select({ userId: contracts.userId })
    .from(contracts)
    .where(
      and(
        isTheirs,
        sql`${contracts.startDate} <= greatest(${today}::date, ${hireDate})`,
        or(isNull(contracts.lastDay), gte(contracts.lastDay, today)),
      ),
    );
  const lapsed = db
    .select({ day: sql`max(${contracts.lastDay}) + 1` })
    .from(contracts)
    .where(and(isTheirs, sql`${contracts.lastDay} < ${today}`));
  return db
    .select({ userId, day: sql`greatest(${hireDate}, ${lapsed})`.as('day') })
    .from(staffRecords)
    .leftJoin(users, eq(users.id, userId))
    .where(
      and(
        where,
        isOfActiveAccount(userId),
        sql`not exists ${covering}`,
        ne(employmentType, 'contractor'),
        or(isNull(leaveDate), gte(leaveDate, today)),
      ),
    )
    .as('listed');
}

/** Each with their contract's last day. */
function withExpiring(db: Db, today: string, where: SQL | undefined): Listed {
  const { userId, lastDay } = contracts;
  return db
    .select({ userId, day: sql`${lastDay}`.as('day') })
    .from(contracts)
    .leftJoin(users, eq(users.id, userId))
    .leftJoin(staffRecords, eq(staffRecords.userId, userId))
    .where(and(where, isOfActiveAccount(userId), isExpiring(db, today)))
    .as('listed');
}

export async function readUncovered(
  { db, user, clock }: SignedIn,
  asked: z.output<typeof listUncovered.request>,
): Promise<z.output<typeof listUncovered.reply>> {
  const { view, keyword, page, limit } = asked;
  const today = clock.today();
  const isMissing = view === 'missing';
  const listed = (isMissing ? withoutContract : withExpiring)(
    db,
    today,
    and(peopleInScope(user, LIST_CONTRACTS), contains(keyword, users.name, users.staffNo)),
  );
  const rows = await db
    .select({
      id: sql<number>`listed.user_id`,
      day: sql<string | null>`listed.day::text`,
      total: sql<number>`count(*) over ()::int`,
    })
    .from(listed)
    .orderBy(sql`listed.day, listed.user_id`)
    .limit(limit)
    .offset((page - 1) * limit);
  // Only a page past the end has no row to tell the total.
  const { total } = rows[0] ?? only(await db.select({ total: count() }).from(listed));

  const ids = rows.map(({ id }) => id);
  const people = await db
    .select({ id: users.id, name: users.name, deptName: departments.name })
    .from(users)
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(amongIds(users.id, ids));
  const theirs = await db
    .select()
    .from(contracts)
    .where(
      and(
        amongIds(contracts.userId, ids),
        inArray(contracts.kind, ['labour', 'internship']),
        ne(contracts.state, 'void'),
      ),
    )
    .orderBy(contracts.startDate);
  const list = rows.map((row) => {
    const person = only(people.filter(({ id }) => id === row.id));
    const own = theirs.filter(({ userId }) => userId === row.id);
    // A written contract is due within a month of starting (Labour Contract Law, art. 10).
    const limitDay = row.day && (isMissing ? lastDayOf(row.day, 1) : row.day);
    return {
      ...row,
      userName: person.name,
      deptName: person.deptName ?? '',
      day: row.day ?? '',
      daysLeft: limitDay ? daysUntil(today, limitDay) : null,
      contractId: own.findLast(({ state }) => state === 'done')?.id ?? null,
      nextId: own.findLast(({ state }) => state !== 'done')?.id ?? null,
    };
  });
  return pageFrom(list, total, asked);
}

/** Each contract is mentioned at 60, 30 and 7 days, or on the first run after, in one message for all. */
export const remindOfEnds: Job = {
  name: 'remind-of-contract-ends',
  title: { zh: '提醒合同到期', en: 'Remind of ending contracts' },
  cron: '0 9 * * *',
  run: (services) =>
    services.db.transaction(async (tx) => {
      await lockContracts(tx);
      const today = services.clock.today();
      const { id, userId, lastDay, remindedAt } = contracts;
      const ending = await tx
        .select({ id, userId, lastDay, remindedAt, name: users.name })
        .from(contracts)
        .innerJoin(users, eq(users.id, userId))
        .leftJoin(staffRecords, eq(staffRecords.userId, userId))
        .where(and(eq(users.status, 'active'), isExpiring(tx, today)))
        .orderBy(lastDay, id);
      const due = ending
        .map((row) => ({ ...row, at: reminderAt(daysUntil(today, row.lastDay ?? today)) }))
        .filter(({ at, remindedAt: last }) => at !== last);
      if (due.length === 0) return;

      for (const editor of await findEditors(tx)) {
        const isReached = and(
          amongIds(
            users.id,
            due.map((row) => row.userId),
          ),
          peopleInScope(editor, EDIT_CONTRACTS),
        );
        const reached = new Set(
          (await tx.select({ id: users.id }).from(users).where(isReached)).map((row) => row.id),
        );
        const own = due.filter((row) => reached.has(row.userId));
        if (!own[0]) continue;
        const names = own.slice(0, NAMES_SHOWN).map((row) => `${row.name} ${row.lastDay}`);
        if (own.length > NAMES_SHOWN) names.push('…');
        await tell(tx, services, [editor.id], {
          key: `contracts-ending:${today}:${own[0].id}`,
          type: 'info',
          title: {
            zh: `${own.length} 份合同即将到期`,
            en: `Contracts about to end: ${own.length}`,
          },
          content: { zh: names.join('，'), en: names.join(', ') },
          link: `${CONTRACTS_PATH}?view=expiring`,
        });
      }
      for (const at of new Set(due.map((row) => row.at))) {
        const ids = due.filter((row) => row.at === at).map((row) => row.id);
        await tx.update(contracts).set({ remindedAt: at }).where(amongIds(id, ids));
      }
    }),
};
