import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, mayOpenRequest, requests } from '@/hrmserver/features/approvals/public';
import { findProbationEnds } from '@/hrmserver/features/contracts/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import type { getProbation, listMyProbations, listProbations } from '@/lib/contract/probation';
import { probationKind } from './assess';
import { isOfPresentSpell, isOnProbation } from './open';
import { isAssessedBy, mayAssess, notTheirs } from './policy';
import { PROBATION, probationRequests, probations } from './tables';

export async function findProbations(
  caller: SignedIn,
  query: z.output<typeof listProbations.request>,
): Promise<z.output<typeof listProbations.reply>> {
  const { db, user } = caller;
  const isCurrent = query.view === 'current';
  const inView = isCurrent
    ? isOnProbation(caller)
    : inArray(probations.state, ['confirmed', 'failed']);
  const where = and(isAssessedBy(user), isCalled(query.keyword), inView);
  const rows = db
    .select({
      id: users.id,
      userName: users.name,
      deptName: departments.name,
      hireDate: staffRecords.hireDate,
      review: probations,
    })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(probations, isOfPresentSpell)
    .where(where)
    .orderBy(
      isCurrent ? probations.endDate : desc(probations.endDate),
      staffRecords.hireDate,
      users.id,
    );
  const total = db
    .select({ count: sql<number>`count(*)::int` })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .leftJoin(probations, isOfPresentSpell)
    .where(where);
  const page = await readPage(
    rows,
    total.then((found) => only(found).count),
    query,
  );
  const ends = await findProbationEnds(db, page.list);
  return mapPage(page, ({ review, deptName, ...person }) => ({
    ...person,
    deptName: deptName ?? '',
    reviewId: review?.id ?? null,
    isEndAgreed: ends.has(person.id),
    endDate: review?.endDate ?? ends.get(person.id) ?? null,
    effectiveDate: review?.state === 'open' ? null : (review?.effectiveDate ?? null),
    state: review?.state ?? 'waiting',
  }));
}

export async function readProbation(
  caller: SignedIn,
  input: z.output<typeof getProbation.request>,
): Promise<z.output<typeof getProbation.reply>> {
  const { db, user } = caller;
  const asked = db
    .select({ id: probationRequests.reviewId })
    .from(probationRequests)
    .where(eq(probationRequests.requestId, input.requestId ?? 0));
  const [found] = await db
    .select({
      review: probations,
      userName: users.name,
      deptName: departments.name,
      request: requests,
    })
    .from(probations)
    .innerJoin(users, eq(users.id, probations.userId))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(requests, eq(requests.id, probations.requestId))
    .where(input.id ? eq(probations.id, input.id) : inArray(probations.id, asked));
  if (!found) throw notFound(PROBATION);
  const { review, request } = found;
  const { state, outcome, score } = review;
  const [isSelf, isAssessor] = [
    review.userId === user.id,
    await mayAssess(db, user, review.userId),
  ];
  const opensRequest = request !== null && (await mayOpenRequest(db, caller, user, request.id));
  if (!isSelf && !isAssessor && !opensRequest) throw notTheirs();

  const isShown = isSelf ? state === 'scheduled' || state === 'confirmed' : true;
  const returnedId =
    request?.status === 'returned' && request.applicantId === user.id ? request.id : undefined;
  return {
    ...review,
    id: review.userId,
    reviewId: review.id,
    userName: found.userName,
    deptName: found.deptName ?? '',
    state: isSelf && state === 'failed' ? 'pending' : state,
    effectiveDate: isShown ? review.effectiveDate : null,
    assessment: isShown && outcome && score !== null ? { ...review, outcome, score } : undefined,
    kindId: await findKindId(db, probationKind.key),
    requestId: opensRequest ? request.id : undefined,
    returnedId,
    mayWrite: isSelf && state === 'open',
    mayAssess: isAssessor && (state === 'open' || returnedId !== undefined),
  };
}

export async function findMine({
  db,
  user,
}: SignedIn): Promise<z.output<typeof listMyProbations.reply>> {
  const list = await db
    .select({
      id: probations.id,
      userName: users.name,
      endDate: probations.endDate,
      userId: users.id,
    })
    .from(probations)
    .innerJoin(users, eq(users.id, probations.userId))
    .where(
      and(eq(probations.state, 'open'), or(eq(users.id, user.id), eq(users.managerId, user.id))),
    )
    .orderBy(probations.endDate);
  return { list: list.map((one) => ({ ...one, isOwn: one.userId === user.id })) };
}
