import { sql } from 'drizzle-orm';
import { index, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import type { Text } from '@/lib/common/locale';
import type { MessageType } from '@/lib/contract/messages';
import { instant, optionalText, serialId } from '../database/columns';
import { users } from '../identity/tables';

export const messages = pgTable(
  'messages',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** Names the cause, so that one cause tells each person once. */
    key: text().notNull(),
    type: text().$type<MessageType>().notNull(),
    title: jsonb().$type<Text>().notNull(),
    content: jsonb().$type<Text>().notNull(),
    link: optionalText(),
    senderName: optionalText(),
    createdAt: instant().notNull(),
    /** When one of the person's browsers confirmed that it had it. */
    deliveredAt: instant(),
    readAt: instant(),
  },
  (table) => [
    unique('messages_key_unique').on(table.key, table.userId),
    index().on(table.userId, table.id),
    index('messages_unread_index')
      .on(table.userId)
      .where(sql`${table.readAt} is null`),
    index('messages_undelivered_index')
      .on(table.userId)
      .where(sql`${table.readAt} is null and ${table.deliveredAt} is null`),
  ],
);

export type Message = typeof messages.$inferSelect;
