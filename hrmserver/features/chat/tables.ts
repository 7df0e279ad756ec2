import { boolean, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { ChatContent, ChatService } from '@/lib/common/chat';
import type { Text } from '@/lib/common/locale';

export const UNIQUE_GROUP_NAME = 'notice_groups_name_unique';
export const UNIQUE_ROBOT = 'notice_groups_robot_unique';

export const noticeGroups = pgTable('notice_groups', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_GROUP_NAME),
  service: text().$type<ChatService>().notNull(),
  /** What browsers are given in place of the token. */
  handle: text().notNull().unique(),
  /** Encrypted, as is `secret`. */
  token: text().notNull(),
  /** A robot is one group here, or it would get each message twice and pass its rate limit. */
  tokenDigest: text().notNull().unique(UNIQUE_ROBOT),
  secret: optionalText(),
  remark: optionalText(),
  isOn: boolean().notNull().default(true),
  /** The latest calls to its robot, in milliseconds since 1970. Every node counts by them. */
  recentCalls: jsonb().$type<number[]>().notNull().default([]),
  /** Set when its service has said that we are too fast. */
  pausedUntil: instant(),
  createdAt: instant().notNull(),
  version: rowVersion(),
});

export type NoticeGroup = typeof noticeGroups.$inferSelect;

/** What was said to a chat app. Its row in the outbox has the recipient and the outcome. */
export const chatMessages = pgTable(
  'chat_messages',
  {
    outboxId: integer()
      .primaryKey()
      .references(() => outbox.id, { onDelete: 'cascade' }),
    service: text().$type<ChatService>().notNull(),
    groupId: integer().references(() => noticeGroups.id, { onDelete: 'set null' }),
    purpose: jsonb().$type<Text>().notNull(),
    content: jsonb().$type<ChatContent>().notNull(),
    /** From then on, only a person sends it. */
    staleAt: instant(),
    /** Who is told if it does not arrive. */
    watcherId: integer().references(() => users.id),
  },
  (table) => [index().on(table.groupId)],
);
