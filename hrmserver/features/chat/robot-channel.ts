import { eq } from 'drizzle-orm';
import { MINUTE } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { settle, tell } from '@/hrmserver/platform/messages/tell';
import type { Channel, Outcome } from '@/hrmserver/platform/outbox/channel';
import type { OutboxRow } from '@/hrmserver/platform/outbox/tables';
import type { Services } from '@/hrmserver/platform/services';
import { judge } from './robots/judge';
import { nextFreeMoment, withCall } from './robots/pace';
import { postJson } from './robots/post';
import { fitted, ROBOTS } from './robots/robots';
import { chatMessages, noticeGroups, type NoticeGroup } from './tables';

const failure = (zh: string, en: string): Outcome => ({ status: 'failed', error: { zh, en } });

const TOO_LATE = failure(
  '未能按时发出，已停止自动重试；仍可在群消息记录中重新发送',
  'It did not go in time, so tries have stopped; it can still be sent from the chat log',
);
const GROUP_GONE = failure('通知群已被删除', 'The group has been deleted');
const GROUP_OFF = failure('通知群已停用', 'The group has been turned off');
const NO_ADDRESS = failure('未设置机器人地址', 'No robot address is set');
const WAITING = { zh: '正在按机器人的频率限制排队', en: "Waiting for the robot's rate limit" };

/** Counts a call to the group's robot, or says why there can be none now. */
function takeTurn({ db, clock }: Services, groupId: number): Promise<NoticeGroup | Outcome> {
  return db.transaction(async (tx) => {
    const isGroup = eq(noticeGroups.id, groupId);
    const [group] = await tx.select().from(noticeGroups).where(isGroup).for('no key update');
    if (!group) return GROUP_GONE;
    if (!group.isOn) return GROUP_OFF;
    const { rateLimits } = ROBOTS[group.service];
    const now = clock.now().getTime();
    const free = Math.max(nextFreeMoment(rateLimits, group.recentCalls), Number(group.pausedUntil));
    if (free > now) return { status: 'pending', error: WAITING, heldUntil: new Date(free) };
    const recentCalls = withCall(rateLimits, group.recentCalls, now);
    await tx.update(noticeGroups).set({ recentCalls }).where(isGroup);
    return group;
  });
}

async function deliver(services: Services, _payload: null, outboxId: number): Promise<Outcome> {
  const { db, clock, cipher, settings } = services;
  const message = only(
    await db.select().from(chatMessages).where(eq(chatMessages.outboxId, outboxId)),
  );
  if (message.staleAt && message.staleAt <= clock.now()) return TOO_LATE;
  if (!settings.robotUrls) return NO_ADDRESS;
  const group = message.groupId === null ? GROUP_GONE : await takeTurn(services, message.groupId);
  if ('status' in group) return group;

  // Read now rather than when it was queued, so that a retry uses a token that has been put right.
  const token = cipher.decrypt(group.token);
  const secret = group.secret && cipher.decrypt(group.secret);
  const robot = ROBOTS[group.service];
  const { path, body } = robot.request(
    fitted(group.service, message.content),
    { token, secret },
    clock.now(),
  );
  const posted = await postJson(settings.robotUrls[group.service] + path, body);
  const { outcome, pauseMinutes } = judge(robot, posted, token);
  if (pauseMinutes) {
    const pausedUntil = clock.after(pauseMinutes * MINUTE);
    await db.update(noticeGroups).set({ pausedUntil }).where(eq(noticeGroups.id, group.id));
  }
  return outcome;
}

async function tellWatcher(tx: Tx, services: Services, row: OutboxRow): Promise<void> {
  const key = `chat:${row.id}`;
  if (row.status === 'sent' && row.attempts > 1) return settle(tx, services, key);
  if (row.status !== 'failed' && row.status !== 'uncertain') return;
  const [message] = await tx.select().from(chatMessages).where(eq(chatMessages.outboxId, row.id));
  if (!message?.watcherId || !row.error) return;
  await tell(tx, services, [message.watcherId], {
    key,
    type: 'error',
    title: {
      zh: `发往“${row.recipient}”的${message.purpose.zh}未能确认送达`,
      en: `${message.purpose.en} for “${row.recipient}” is not known to have arrived`,
    },
    content: row.error,
    link: '/dingMsgRecord',
  });
}

/** It has no payload: the message stays in `chatMessages`, for the log. */
export const robotChannel: Channel<null> = {
  name: 'chat-robot',
  label: { zh: '群机器人', en: 'Chat robot' },
  deliver,
  afterTry: tellWatcher,
};
