import { and, eq, inArray, isNull, type SQL } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import { countUnreadMessages, listMyMessages, type MessageType } from '@/lib/contract/messages';
import type { Db } from '../database/database';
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

const ROWS_PER_INSERT = 1000;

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
  const isNamed = userIds === 'everyone' ? undefined : inArray(users.id, userIds);
  const people = await db
    .select({ userId: users.id })
    .from(users)
    .where(and(eq(users.status, 'active'), isNamed));
  const rows = people.map((person) => ({ ...message, ...person, createdAt: clock.now() }));
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
    const added = await db
      .insert(messages)
      .values(rows.slice(from, from + ROWS_PER_INSERT))
      .onConflictDoNothing()
      .returning({ userId: messages.userId });
    const told = added.map(({ userId }) => userId);
    await publish(db, messagesWaiting, told);
    await publish(db, messagesChanged, told);
  }
  return people.length;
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
