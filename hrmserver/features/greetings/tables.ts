import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
} from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { EventKind, Subject } from '@/lib/common/greeting-words';
import { noticeGroups } from '../chat/public';

export const greetings = pgTable('greetings', {
  id: serialId(),
  type: integer().notNull(),
  msgType: integer().notNull(),
  title: text().notNull(),
  abstractText: optionalText(),
  content: text().notNull(),
  /** `HH:mm` on the company's clock. */
  sendTime: text().notNull(),
  /** Empty for both kinds. */
  eventKind: optionalText().$type<EventKind | ''>(),
  userId: integer()
    .notNull()
    .references(() => users.id),
  createdAt: instant().notNull(),
  version: rowVersion(),
});

export type Greeting = typeof greetings.$inferSelect;

export const greetingGroups = pgTable(
  'greeting_groups',
  {
    greetingId: integer()
      .notNull()
      .references(() => greetings.id, { onDelete: 'cascade' }),
    groupId: integer()
      .notNull()
      .references(() => noticeGroups.id),
  },
  (table) => [
    primaryKey({ columns: [table.greetingId, table.groupId] }),
    index().on(table.groupId),
  ],
);

/** A greeting has gone to a group for an occasion. Whoever inserts the row sends the messages. */
export const greetingsSent = pgTable(
  'greetings_sent',
  {
    /** A day, or an event. */
    occasion: text().notNull(),
    greetingId: integer()
      .notNull()
      .references(() => greetings.id, { onDelete: 'cascade' }),
    groupId: integer()
      .notNull()
      .references(() => noticeGroups.id, { onDelete: 'cascade' }),
    date: calendarDay().notNull(),
    subject: jsonb().$type<Subject>().notNull(),
    /** The unguessable part of its page's address, if it was sent with one. */
    pageKey: text().unique('greetings_sent_page_key_unique'),
  },
  (table) => [primaryKey({ columns: [table.occasion, table.greetingId, table.groupId] })],
);

export const greetingTemplates = pgTable('greeting_templates', {
  id: serialId(),
  title: text().notNull(),
  type: integer().notNull(),
  content: text().notNull(),
  createdAt: instant().notNull(),
  version: rowVersion(),
});

export const UNIQUE_LIFE_EVENT = 'life_events_unique';

export const lifeEvents = pgTable(
  'life_events',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    kind: text().$type<EventKind>().notNull(),
    date: calendarDay().notNull(),
    greetDate: calendarDay().notNull(),
    /** It stays so when the greeting that was sent is deleted. */
    isGreeted: boolean().notNull().default(false),
    version: rowVersion(),
  },
  (table) => [
    unique(UNIQUE_LIFE_EVENT).on(table.userId, table.kind, table.date),
    index().on(table.greetDate),
  ],
);

export type LifeEvent = typeof lifeEvents.$inferSelect;

export const greetingOptOuts = pgTable('greeting_opt_outs', {
  userId: integer()
    .primaryKey()
    .references(() => users.id),
  createdAt: instant().notNull(),
});
