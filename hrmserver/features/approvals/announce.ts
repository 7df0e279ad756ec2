import { and, eq, inArray, like, ne } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { users } from '@/hrmserver/platform/identity/tables';
import { queueSystemMail } from '@/hrmserver/platform/mailer/system-mail';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { messages } from '@/hrmserver/platform/messages/tables';
import { markRead, tell, type NewMessage } from '@/hrmserver/platform/messages/tell';
import { theseUsers, type LiveTopic } from '@/hrmserver/platform/realtime/live-topic';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { BASE_PATH } from '@/lib/common/paths';
import { countApprovals } from '@/lib/contract/approval-counts';
import { CENTRE_PATH, getRequest, listRequests, type EventKind } from '@/lib/contract/approvals';
import type { Call } from '@/lib/contract/call';
import { nameOfKind, summaryText, type Case } from './case';
import { findDelegatesOf } from './delegation';
import { copies, type ApprovalEvent } from './tables';

/** It carries the ids of people. */
export const approvalsChanged: LiveTopic = {
  name: 'approvals.changed',
  calls: [countApprovals, listRequests, getRequest],
  audience: theseUsers,
};

/** For an area's `live`: these calls are repeated for all who have a part in a request that changes. */
export const onApprovalsChange = (calls: Call[]): LiveTopic => ({ ...approvalsChanged, calls });

const FOR_APPLICANT: Partial<Record<EventKind, Text>> = {
  finished: { zh: '已通过', en: 'Approved' },
  rejected: { zh: '已拒绝', en: 'Rejected' },
  cancelled: { zh: '已被管理员终止', en: 'Cancelled by an administrator' },
  stranded: { zh: '找不到审批人，已退回', en: 'Returned, for lack of an approver' },
};

async function messageAbout(
  tx: Tx,
  { request, kind }: Case,
  key: string,
  news: Text,
): Promise<NewMessage> {
  const [applicant] = await tx
    .select({ name: users.name })
    .from(users)
    .where(eq(users.id, request.applicantId));
  const { zh, en } = nameOfKind(kind);
  return {
    key: `approval:${request.id}:${key}`,
    type: 'info',
    title: {
      zh: `${news.zh}：${applicant?.name}的${zh}`,
      en: `${news.en}: ${en} of ${applicant?.name}`,
    },
    content: summaryText(request),
    link: `${CENTRE_PATH}?id=${request.id}`,
  };
}

/** In the portal, by mail and by work notice. */
async function tellEverywhere(
  tx: Tx,
  services: Services,
  userIds: number[],
  message: NewMessage,
): Promise<void> {
  await tell(tx, services, userIds, message);
  for (const send of hooksOf(services.modules, 'workNotice'))
    await send(tx, services, userIds, message);
  if (!(await hasSystemSender(tx))) return;
  const link = services.settings.publicUrl + BASE_PATH + message.link;
  const hasMail = and(inArray(users.id, userIds), eq(users.status, 'active'), ne(users.email, ''));
  for (const { id, email: to } of await tx
    .select({ id: users.id, email: users.email })
    .from(users)
    .where(hasMail)) {
    await queueSystemMail(tx, services, {
      key: `${message.key}:${id}`,
      to,
      subject: message.title,
      paragraphs: [message.title],
      link,
    });
  }
}

/** Tells approvers, and those who stand in for them today. */
export async function callApprovers(
  tx: Tx,
  services: Services,
  opened: Case,
  userIds: number[],
  news: Text & { key: string },
): Promise<void> {
  if (userIds.length === 0) return;
  const delegates = (await findDelegatesOf(tx, services.clock, userIds)).filter(
    (id) => id !== opened.request.applicantId && id !== opened.request.subjectId,
  );
  await tellEverywhere(
    tx,
    services,
    [...userIds, ...delegates],
    await messageAbout(tx, opened, news.key, news),
  );
}

async function announceEvent(
  tx: Tx,
  services: Services,
  opened: Case,
  event: ApprovalEvent,
): Promise<void> {
  const { applicantId } = opened.request;
  const message = (news: Text): Promise<NewMessage> =>
    messageAbout(tx, opened, String(event.id), news);
  const pending = opened.run.tasks
    .filter(({ status }) => status === 'pending')
    .map(({ userId }) => userId);
  const isBack = event.kind === 'returned' && event.targetId === applicantId;
  const outcome = isBack
    ? { zh: '已退回，请修改', en: 'Returned for changes' }
    : FOR_APPLICANT[event.kind];

  if (outcome) await tellEverywhere(tx, services, [applicantId], await message(outcome));
  else if (event.kind === 'nudged')
    await callApprovers(tx, services, opened, pending, {
      key: String(event.id),
      zh: '催办',
      en: 'A nudge',
    });
  else if (event.kind === 'commented') {
    const told = [applicantId, ...pending].filter((id) => id !== event.actorId);
    await tell(tx, services, told, await message({ zh: '有新评论', en: 'A new comment' }));
  }
}

/** All at once, as a step may copy a role that hundreds hold. */
async function announceCopies(
  tx: Tx,
  services: Services,
  opened: Case,
  logged: ApprovalEvent[],
): Promise<void> {
  const copied = logged.filter(({ kind }) => kind === 'copied');
  if (!copied[0]) return;
  const news = { zh: '抄送给您', en: 'Copied to you' };
  const userIds = copied.flatMap(({ targetId }) => targetId ?? []);
  await tell(tx, services, userIds, await messageAbout(tx, opened, String(copied[0].id), news));
}

/** A call to approve is no longer news to someone whose task has ended. */
async function settleCalls(
  tx: Tx,
  services: Services,
  { request, run, stored }: Case,
): Promise<void> {
  const isPending = (id: number): boolean =>
    run.tasks.some((task) => task.id === id && task.status === 'pending');
  const ended = stored.filter(({ id, status }) => status === 'pending' && !isPending(id));
  const userIds = ended.map(({ userId }) => userId);
  if (userIds.length === 0) return;
  await markRead(
    tx,
    services,
    inArray(messages.userId, userIds),
    like(messages.key, `approval:${request.id}:turn:%`),
  );
}

const quiet = new WeakSet<Services>();

/** For made-up history, of which nobody is to be told. */
export function quietly<Given extends Services>(services: Given): Given {
  quiet.add(services);
  return services;
}

export const isQuiet = (services: Services): boolean => quiet.has(services);

export async function announce(
  tx: Tx,
  services: Services,
  opened: Case,
  logged: ApprovalEvent[],
  called: number[],
): Promise<void> {
  if (isQuiet(services)) return;
  const { request, run } = opened;
  await settleCalls(tx, services, opened);
  await callApprovers(tx, services, opened, called, {
    key: `turn:${logged[0]?.id}`,
    zh: '待您审批',
    en: 'To approve',
  });
  await announceCopies(tx, services, opened, logged);
  for (const event of logged) await announceEvent(tx, services, opened, event);

  const approvers = run.tasks.map(({ userId }) => userId);
  const readers = await tx
    .select({ id: copies.userId })
    .from(copies)
    .where(eq(copies.requestId, request.id));
  const delegates = await findDelegatesOf(tx, services.clock, approvers);
  await publish(tx, approvalsChanged, [
    ...new Set([request.applicantId, ...approvers, ...delegates, ...readers.map(({ id }) => id)]),
  ]);
}
