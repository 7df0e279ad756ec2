import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import { countUnreadMessages, listMyMessages, type MessageType } from '@/lib/contract/messages';
import { amongIds } from '../database/bulk';
import type { Db } from '../database/database';
import { only, rowsOf } from '../database/queries';
import { publish, type Topic } from '../events';
import { users } from '../identity/tables';
import { theseUsers, type LiveTopic } from '../realtime/live-topic';
import type { Services } from '../services';
import { messages } from './tables';

/** Both carry the ids of people. */
export const messagesWaiting: Topic = { name: 'messages.waiting' };
export const messagesChanged: LiveTopic = {
  name: 'messages.changed',
  calls: [listMyMessages, countUnreadMessages],
  audience: theseUsers,
};

export interface NewMessage {
  key: string;
  type: MessageType;
  title: Text;
  content: Text;
  link?: string;
  senderName?: string;
}

/**
 * Stores a message for each active one of these people, in the transaction of its cause. It pops up
 * in their console once that commits, or when they next open it. Resolves to how many they are.
 */
export async function tell(
  db: Db,
  { clock }: Services,
  userIds: number[] | 'everyone',
  message: NewMessage,
): Promise<number> {
  const isNamed = userIds === 'everyone' ? undefined : amongIds(users.id, userIds);
  const { key, type, title, content, link = '', senderName = '' } = message;
  // The wording travels once, however many are told.
  const { people, told } = only(
    await rowsOf<{ people: number; told: number[] }>(
      db,
      sql`with people as (select id from ${users} where ${and(eq(users.status, 'active'), isNamed)}),
      added as (
        insert into ${messages} (user_id, key, type, title, content, link, sender_name, created_at)
        select id, ${key}, ${type},
          ${JSON.stringify(title)}::text::jsonb, ${JSON.stringify(content)}::text::jsonb,
          ${link}, ${senderName}, ${clock.now().toISOString()}::timestamptz
        from people on conflict do nothing returning user_id)
      select (select count(*)::int from people) as people, array(select user_id from added) as told`,
    ),
  );
  await publish(db, [messagesWaiting, messagesChanged], told);
  return people;
}

/** Marks a message as read for everyone who got it, once what it asked for has been done. */
export function settle(db: Db, services: Services, key: string): Promise<void> {
  return markRead(db, services, eq(messages.key, key));
}

export async function markRead(
  db: Db,
  { clock }: Services,
  ...where: [SQL, ...SQL[]]
): Promise<void> {
  const marked = await db
    .update(messages)
    .set({ readAt: clock.now() })
    .where(and(...where, isNull(messages.readAt)))
    .returning({ userId: messages.userId });
  await publish(db, messagesChanged, [...new Set(marked.map(({ userId }) => userId))]);
}
