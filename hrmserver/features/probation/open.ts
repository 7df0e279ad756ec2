import { and, eq, inArray, ne, notExists, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import { findProbationEnds } from '@/hrmserver/features/contracts/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import { readConfig } from '@/hrmserver/platform/configuration/cache';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { isPresentStaff } from '@/hrmserver/platform/directory/present-staff';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { lastDayOf } from '@/lib/common/contract-term';
import { dayAfter } from '@/lib/common/days';
import { PROBATION_DAYS_KEY } from '@/lib/contract/configuration';
import { probationPath, type openProbation } from '@/lib/contract/probation';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { mayAssess, notTheirs } from './policy';
import { probations, type Probation } from './tables';

export const isOnProbation = (services: Services): SQL | undefined =>
  and(eq(staffRecords.employmentType, 'probation'), isPresentStaff(services));

/** Joins `probations` to `staffRecords`: the review of their present employment. */
export const isOfPresentSpell = and(
  eq(probations.userId, staffRecords.userId),
  or(
    sql`${probations.hireDate} is not distinct from ${staffRecords.hireDate}`,
    inArray(probations.state, ['open', 'pending', 'scheduled']),
  ),
  ne(probations.state, 'cancelled'),
);

function findWaiting(
  db: Db,
  services: Services,
  where?: SQL,
): Promise<{ id: number; hireDate: string | null }[]> {
  return db
    .select({ id: users.id, hireDate: staffRecords.hireDate })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .where(
      and(
        where,
        isOnProbation(services),
        notExists(db.select().from(probations).where(isOfPresentSpell)),
      ),
    );
}

/** Their manager is asked, or HR for someone who has none. */
export async function callAssessor(
  db: Db,
  services: Services,
  review: Probation,
  occasion: 'opened' | 'urgent' | 'lapsed',
): Promise<void> {
  const [person] = await db.select().from(users).where(eq(users.id, review.userId));
  if (!person || isQuiet(services)) return;
  const told = person.managerId
    ? [person.managerId]
    : await findPermitted(db, STAFF_PERMISSIONS.edit);
  await tell(
    db,
    services,
    told.filter((id) => id !== person.id),
    {
      key: `probation:${review.id}:${occasion}`,
      type: 'info',
      title: {
        zh: `请完成转正评估：${person.name}`,
        en: `A probation review is due: ${person.name}`,
      },
      content: { zh: `试用期至 ${review.endDate}`, en: `Probation ends on ${review.endDate}` },
      link: probationPath(review.id),
    },
  );
}

async function open(
  tx: Tx,
  services: Services,
  values: Pick<Probation, 'userId' | 'hireDate' | 'endDate'>,
): Promise<Probation | undefined> {
  await excludeHandOver(tx);
  const [review] = await tx
    .insert(probations)
    .values({ ...values, state: 'open' })
    .onConflictDoNothing()
    .returning();
  if (!review || isQuiet(services)) return review;
  await callAssessor(tx, services, review, 'opened');
  await tell(tx, services, [review.userId], {
    key: `probation:${review.id}:write`,
    type: 'info',
    title: { zh: '请填写试用期总结', en: 'Write about your probation' },
    content: { zh: `试用期至 ${review.endDate}`, en: `It ends on ${review.endDate}` },
    link: probationPath(review.id),
  });
  return review;
}

export async function openDue(services: Services): Promise<void> {
  const { db, clock } = services;
  const horizon = dayAfter(clock.today(), Number(await readConfig(services, PROBATION_DAYS_KEY)));
  const waiting = await findWaiting(db, services);
  const ends = await findProbationEnds(db, waiting);
  for (const { id: userId, hireDate } of waiting) {
    const endDate = ends.get(userId);
    if (endDate && endDate <= horizon)
      await db.transaction((tx) => open(tx, services, { userId, hireDate, endDate }));
  }
}

/** Open reviews follow a corrected hire date or contract. */
export async function followCorrections({ db }: Services): Promise<void> {
  const found = await db
    .select({ review: probations, id: staffRecords.userId, hireDate: staffRecords.hireDate })
    .from(probations)
    .innerJoin(staffRecords, eq(staffRecords.userId, probations.userId))
    .where(eq(probations.state, 'open'));
  const ends = await findProbationEnds(db, found);
  for (const { review, id, hireDate } of found) {
    const endDate = ends.get(id) ?? review.endDate;
    if (endDate !== review.endDate || hireDate !== review.hireDate)
      await db
        .update(probations)
        .set({ hireDate, endDate })
        .where(and(eq(probations.id, review.id), eq(probations.state, 'open')));
  }
}

export async function openNow(
  caller: SignedIn,
  { userId, endDate: given }: z.output<typeof openProbation.request>,
): Promise<{ id: number }> {
  const { db, user } = caller;
  if (!(await mayAssess(db, user, userId))) throw notTheirs();
  const isOpen = and(eq(probations.userId, userId), eq(probations.state, 'open'));
  const [opened] = await db
    .select({ id: probations.userId, hireDate: probations.hireDate })
    .from(probations)
    .where(isOpen);
  const person = opened ?? (await findWaiting(db, caller, eq(users.id, userId)))[0];
  const notWaiting = refused({
    zh: '该员工不在试用期，或评估已经提交',
    en: 'They are not on probation, or their review has been submitted',
  });
  if (!person) throw notWaiting;
  const { hireDate } = person;
  const agreed = (await findProbationEnds(db, [person])).get(userId);
  const endDate = agreed ?? given;
  if (!endDate || (!agreed && hireDate && (endDate < hireDate || endDate > lastDayOf(hireDate, 6))))
    throw badValue('endDate', {
      zh: '合同中没有试用期，请填写其最后一天：自入职起最长六个月',
      en: 'No contract gives their probation, so give its last day: within six months of joining',
    });
  const review = opened
    ? (await db.update(probations).set({ endDate }).where(isOpen).returning())[0]
    : await db.transaction((tx) => open(tx, caller, { userId, hireDate, endDate }));
  if (!review) throw notWaiting;
  return review;
}
