import { and, eq, ne, notExists, sql, type SQL } from 'drizzle-orm';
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
  sql`${probations.hireDate} is not distinct from ${staffRecords.hireDate}`,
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
  isUrgent: boolean,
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
      key: `probation:${review.id}:${isUrgent ? 'urgent' : 'assess'}`,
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
  await callAssessor(tx, services, review, false);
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

export async function openNow(
  caller: SignedIn,
  { userId, endDate: given }: z.output<typeof openProbation.request>,
): Promise<{ id: number }> {
  const { db, user } = caller;
  if (!(await mayAssess(db, user, userId))) throw notTheirs();
  const [person] = await findWaiting(db, caller, eq(users.id, userId));
  const notWaiting = refused({
    zh: '该员工不在试用期，或评估已经开始',
    en: 'They are not on probation, or their review has begun',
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
  const review = await db.transaction((tx) => open(tx, caller, { userId, hireDate, endDate }));
  if (!review) throw notWaiting;
  return review;
}
