import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, labelled, submit } from '@/hrmserver/features/approvals/public';
import {
  checkLeaving,
  mayRecordLeaving,
  planJobChange,
  staffRecords,
} from '@/hrmserver/features/organisation/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { findEnabledEntries } from '@/hrmserver/platform/dictionaries/values';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { dayAfter } from '@/lib/common/days';
import { noticeOf, warningOf, type Notice } from '@/lib/common/notice-period';
import { isFirstUser } from '@/lib/common/permissions';
import {
  ASK_JOB_CHANGE,
  JOB_FIELDS,
  MOST_DAYS_AHEAD,
  RESIGNED,
  TYPE_NAMES,
  type requestLeaving,
  type requestTransfer,
} from '@/lib/contract/job-changes';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { leavingKind, transferKind } from './kinds';
import { outOfReach, looksAfter } from './policy';
import { jobChanges, ONE_OPEN, type Line } from './tables';

type Asked = Omit<typeof jobChanges.$inferInsert, 'id' | 'askerId' | 'state' | 'createdAt'>;

const explainOpen = whenTaken(ONE_OPEN, 'request', {
  zh: '该员工已有同类申请在审批中或等待生效',
  en: 'They already have such a request, in approval or waiting for its day',
});

async function requireOnStaff(caller: SignedIn, field: string, id: number): Promise<Account> {
  const [account] = await caller.db
    .select()
    .from(users)
    .where(and(eq(users.id, id), eq(users.status, 'active'), hasNotLeft(caller)));
  if (account) return account;
  throw badValue(field, {
    zh: '这位同事已离职或账号已停用',
    en: 'That person has left, or their account is off',
  });
}

/** A returned request is sent again for the same person. Resolves to the day when it was first made. */
export async function findFirstDay(
  { db, clock, user }: SignedIn,
  { id, userId }: { id?: number; userId: number },
): Promise<string> {
  const [earlier] = await db
    .select()
    .from(jobChanges)
    .where(and(eq(jobChanges.id, id ?? 0), eq(jobChanges.askerId, user.id)));
  if (earlier && earlier.userId !== userId)
    throw badValue('userId', {
      zh: '重新提交时不能更换员工',
      en: "A returned request can't be changed to another person",
    });
  return earlier ? clock.format(earlier.createdAt).slice(0, 10) : clock.today();
}

function checkDay({ clock }: SignedIn, field: string, day: string, first: string): void {
  const last = dayAfter(clock.today(), MOST_DAYS_AHEAD);
  if (day >= first && day <= last) return;
  throw badValue(field, {
    zh: `应在 ${first} 至 ${last} 之间`,
    en: `Must be from ${first} to ${last}`,
  });
}

async function store(tx: Tx, { user, clock }: SignedIn, id: number, asked: Asked): Promise<void> {
  await tx
    .insert(jobChanges)
    .values({ ...asked, id, askerId: user.id, state: 'pending', createdAt: clock.now() })
    .onConflictDoUpdate({ target: jobChanges.id, set: asked });
}

export async function askForTransfer(
  caller: SignedIn,
  input: z.output<typeof requestTransfer.request>,
): Promise<number> {
  const { db, user } = caller;
  const { id, choices, requestKey, userId, type, day, reason } = input;
  if (!(await looksAfter(db, user, ASK_JOB_CHANGE, userId))) throw outOfReach();
  const account = await requireOnStaff(caller, 'userId', userId);
  checkDay(caller, 'day', day, await findFirstDay(caller, input));
  if (input.managerId) await requireOnStaff(caller, 'managerId', input.managerId);

  const wanted = Object.fromEntries(JOB_FIELDS.map((field) => [field, input[field] ?? undefined]));
  const lines = (await db.transaction((tx) =>
    planJobChange(tx, caller, account, wanted),
  )) as Line[];
  if (lines.length === 0)
    throw refused({
      zh: '部门、直属上级、岗位和职级至少要有一项与现在不同',
      en: 'Choose a department, manager, post or rank other than their present one',
    });
  const target = Object.fromEntries(lines.map(({ field }) => [field, input[field]]));
  const shown = Object.fromEntries(
    lines.map(({ field, before, after }) => [field, `${before || '—'} → ${after}`]),
  );
  const values = { ...shown, person: account.name, type: TYPE_NAMES[type].zh, day, reason };
  const kindId = await findKindId(db, transferKind.key);
  return submit(
    caller,
    { id, choices, requestKey, kindId, subjectId: userId, values },
    (tx, madeId) => store(tx, caller, madeId, { userId, type, day, target, lines, reason }),
  ).catch(explainOpen);
}

async function findNotice(db: Db, userId: number, givenOn: string): Promise<Notice> {
  const [record] = await db.select().from(staffRecords).where(eq(staffRecords.userId, userId));
  return noticeOf(record?.employmentType, givenOn);
}

export async function askToLeave(
  caller: SignedIn,
  input: z.output<typeof requestLeaving.request>,
): Promise<number> {
  const { db, user } = caller;
  const { id, choices, requestKey, userId, leaveDate, successorId, reason } = input;
  const isOwn = userId === user.id;
  if (!isOwn && !(await mayRecordLeaving(db, user, userId))) throw outOfReach();
  if (isFirstUser(userId))
    throw refused({ zh: '第一个账号不能离职', en: "The first account can't leave" });
  const account = await requireOnStaff(caller, 'userId', userId);
  const firstDay = await findFirstDay(caller, input);
  checkDay(caller, 'leaveDate', leaveDate, firstDay);
  const leaveReason = isOwn ? RESIGNED : input.leaveReason;
  await db.transaction((tx) => checkLeaving(tx, account, { leaveDate, leaveReason, successorId }));
  const successor = successorId
    ? await requireOnStaff(caller, 'successorId', successorId)
    : undefined;

  const warning =
    leaveReason === RESIGNED ? warningOf(await findNotice(db, userId, firstDay), leaveDate) : null;
  const entry = (await findEnabledEntries(db, STAFF_DICTIONARIES.leaveReason)).find(
    ({ value }) => value === leaveReason,
  );
  const { label = leaveReason, labelEn = '' } = entry ?? {};
  const worded = labelled({
    leaveReason: { zh: label, en: labelEn || label },
    ...(warning && { warning }),
  });
  const request = {
    ...{ id, choices, requestKey },
    kindId: await findKindId(db, leavingKind.key),
    subjectId: isOwn ? undefined : userId,
    values: {
      ...worded.values,
      person: account.name,
      leaveDate,
      successor: successor?.name,
      reason,
    },
    labels: worded.labels,
  };
  const asked = { userId, day: leaveDate, leaveReason, successorId, reason, warning };
  return submit(caller, request, (tx, madeId) =>
    store(tx, caller, madeId, { ...asked, type: 'leaving' }),
  ).catch(explainOpen);
}
