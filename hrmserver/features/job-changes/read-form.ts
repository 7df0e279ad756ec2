import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, notInvolved, requests } from '@/hrmserver/features/approvals/public';
import {
  mayRecordLeaving,
  posts,
  ranks,
  staffRecords,
} from '@/hrmserver/features/organisation/public';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { noticeOf } from '@/lib/common/notice-period';
import { hasPermission } from '@/lib/common/permissions';
import {
  ASK_JOB_CHANGE,
  type getJobChangeForm,
  type getPresentJob,
} from '@/lib/contract/job-changes';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { findFirstDay } from './ask';
import { outOfReach, looksAfter } from './policy';
import { findPerson } from './read';
import { CHANGE, jobChanges } from './tables';

type Form = z.output<typeof getJobChangeForm.reply>;

async function readEarlier(
  { db, user }: SignedIn,
  kindId: number,
  id: number,
): Promise<Form['from']> {
  const change = await requireRow(db, jobChanges, CHANGE, id);
  const request = await requireRow(db, requests, CHANGE, id);
  const subject = await findPerson(db, change.userId);
  if (change.askerId !== user.id || request.kindId !== kindId || !subject) throw notInvolved();
  const { deptId = null, postId = null, rankId = null, managerId } = change.target;
  return {
    ...change,
    ...{ subject, deptId, postId, rankId },
    isReturned: request.status === 'returned',
    manager: await findPerson(db, managerId),
    successor: await findPerson(db, change.successorId),
  };
}

export async function readForm(
  caller: SignedIn,
  { kind, fromId }: z.output<typeof getJobChangeForm.request>,
): Promise<Form> {
  const kindId = await findKindId(caller.db, kind);
  return {
    kindId,
    isForOthers: hasPermission(caller.user, [
      kind === 'leaving' ? STAFF_PERMISSIONS.leave : ASK_JOB_CHANGE,
    ]),
    from: fromId ? await readEarlier(caller, kindId, fromId) : undefined,
  };
}

export async function readPresentJob(
  caller: SignedIn,
  input: z.output<typeof getPresentJob.request>,
): Promise<z.output<typeof getPresentJob.reply>> {
  const [{ db, user }, { userId }] = [caller, input];
  const isReached =
    userId === user.id ||
    (await looksAfter(db, user, ASK_JOB_CHANGE, userId)) ||
    (await mayRecordLeaving(db, user, userId));
  if (!isReached) throw outOfReach();
  const found = only(
    await db
      .select({
        managerId: users.managerId,
        employmentType: staffRecords.employmentType,
        dept: departments.name,
        post: posts.name,
        rank: ranks.name,
      })
      .from(users)
      .leftJoin(departments, eq(departments.id, users.deptId))
      .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
      .leftJoin(posts, eq(posts.id, staffRecords.postId))
      .leftJoin(ranks, eq(ranks.id, staffRecords.rankId))
      .where(eq(users.id, userId)),
  );
  return {
    ...noticeOf(found.employmentType ?? '', await findFirstDay(caller, input)),
    names: {
      deptId: found.dept ?? '',
      managerId: (await findPerson(db, found.managerId))?.name ?? '',
      postId: found.post ?? '',
      rankId: found.rank ?? '',
    },
  };
}
