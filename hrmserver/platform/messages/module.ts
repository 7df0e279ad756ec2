import { randomUUID } from 'node:crypto';
import { and, count, desc, eq, inArray, isNotNull, isNull, lt, sql } from 'drizzle-orm';
import {
  countUnreadMessages,
  listMyMessages,
  markMessagesRead,
  sendMessage,
} from '@/lib/contract/messages';
import { audit, type AuditAction } from '../audit/audit';
import { DAY } from '../clock';
import { preparedOnce } from '../database/prepared';
import { contains, mapPage, only, readPage } from '../database/queries';
import { handle, type Route } from '../http/route';
import type { Job } from '../jobs';
import type { Module } from '../module';
import { badValue } from '../refusal';
import { messages } from './tables';
import { markRead, messagesChanged, tell } from './tell';

const KEPT_FOR = 180 * DAY;

export const clearOldMessages: Job = {
  name: 'clear-old-messages',
  title: { zh: '清理旧消息', en: 'Clear old messages' },
  cron: '40 3 * * *',
  async run({ db, clock }) {
    await db.delete(messages).where(lt(messages.createdAt, clock.after(-KEPT_FOR)));
  },
};

const sentAction: AuditAction = {
  name: 'message.send',
  label: { zh: '发送站内消息', en: 'Sent a message' },
  fields: { recipients: { zh: '接收人数', en: 'Recipients' } },
};

const isUnread = isNull(messages.readAt);

const unreadOf = preparedOnce((db) =>
  db
    .select({ total: count() })
    .from(messages)
    .where(and(eq(messages.userId, sql.placeholder('userId')), isUnread))
    .prepare('unread_messages_of'),
);

const routes: Route[] = [
  handle(listMyMessages, async ({ db, user, clock, locale, input }) => {
    const worded = [messages.title, messages.content].map(
      (text) => sql`${text} ->> ${locale}::text`,
    );
    const where = and(
      eq(messages.userId, user.id),
      input.status && (input.status === 'unread' ? isUnread : isNotNull(messages.readAt)),
      contains(input.keyword, ...worded),
    );
    const rows = db.select().from(messages).where(where).orderBy(desc(messages.id));
    return mapPage(await readPage(rows, db.$count(messages, where), input), (row) => ({
      ...row,
      title: row.title[locale],
      content: row.content[locale],
      isRead: row.readAt !== null,
      createTime: clock.format(row.createdAt),
    }));
  }),

  handle(
    countUnreadMessages,
    async ({ db, user }) => only(await unreadOf(db).execute({ userId: user.id })).total,
  ),

  handle(markMessagesRead, async (caller) => {
    const { db, user, input } = caller;
    const which = input.all ? [] : [inArray(messages.id, input.ids)];
    await markRead(db, caller, eq(messages.userId, user.id), ...which);
  }),

  handle(sendMessage, (caller) =>
    caller.db.transaction(async (tx) => {
      const { everyone, userIds, title, content, type, requestKey = randomUUID() } = caller.input;
      const recipients = await tell(tx, caller, everyone ? 'everyone' : userIds, {
        key: `sent:${caller.user.id}:${requestKey}`,
        type,
        title: { zh: title, en: title },
        content: { zh: content, en: content },
        senderName: caller.user.name,
      });
      if (recipients === 0) {
        throw badValue('userIds', { zh: '请选择接收人', en: 'Choose who gets it' });
      }
      await audit(tx, caller, sentAction, {
        target: title,
        after: { recipients: `${recipients}` },
      });
      return { recipients };
    }),
  ),
];

export const messagesModule: Module = {
  routes,
  live: [messagesChanged],
  jobs: [clearOldMessages],
  auditActions: [sentAction],
  // Everyone opens the screen from the bell. The entry is here to carry the permission to send.
  menus: [
    {
      key: 'system.myMsg',
      parent: 'system',
      title: { zh: '我的消息', en: 'My messages' },
      path: 'myMsg',
      component: 'system/myMsg',
      icon: 'message',
      sort: 0,
      hidden: true,
      buttons: [
        { permission: 'system:message:send', title: { zh: '发送消息', en: 'Send' }, roles: ['hr'] },
      ],
    },
  ],
  async demo(services) {
    await tell(services.db, services, 'everyone', {
      key: 'demo:welcome',
      type: 'info',
      title: { zh: '欢迎使用', en: 'Welcome' },
      content: {
        zh: '这家公司和其中的人都是虚构的。按 Ctrl+K 可以搜索菜单、同事和邮件。',
        en: 'This company and its people are made up. Press Ctrl+K to search menus, colleagues and mail.',
      },
    });
    // It waits under the bell, and does not greet each account with a pop-up.
    await services.db
      .update(messages)
      .set({ deliveredAt: services.clock.now() })
      .where(eq(messages.key, 'demo:welcome'));
    return undefined;
  },
};
