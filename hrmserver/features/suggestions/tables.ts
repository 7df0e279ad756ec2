import { boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { ReplyKind, Status, Visibility } from '@/lib/contract/suggestions';

export const boxes = pgTable('suggestion_boxes', {
  id: serialId(),
  name: text().notNull(),
  description: optionalText(),
  allowsAnonymous: boolean().notNull().default(true),
  replyDays: integer().notNull().default(7),
  sort: integer().notNull().default(0),
  isOn: boolean().notNull().default(true),
  version: rowVersion(),
});

export type Box = typeof boxes.$inferSelect;

export const handlers = pgTable(
  'suggestion_handlers',
  {
    boxId: integer()
      .notNull()
      .references(() => boxes.id, { onDelete: 'cascade' }),
    userId: integer()
      .notNull()
      .references(() => users.id),
  },
  (table) => [primaryKey({ columns: [table.boxId, table.userId] })],
);

export const suggestions = pgTable(
  'suggestions',
  {
    id: serialId(),
    boxId: integer()
      .notNull()
      .references(() => boxes.id),
    /** A named suggestion has an author, and an anonymous one the hash of its receipt code. */
    authorId: integer().references(() => users.id),
    receiptHash: text().unique(),
    title: text().notNull(),
    content: text().notNull(),
    /** The people whom it is about, who can neither read nor handle it. */
    aboutIds: integer().array().notNull(),
    visibility: text().$type<Visibility>().notNull(),
    status: text().$type<Status>().notNull().default('new'),
    /** Set for as long as it waits for a handler's answer. */
    dueDate: calendarDay(),
    /** For an anonymous one, the start of its day. */
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.boxId, table.id)],
);

export type Suggestion = typeof suggestions.$inferSelect;

export const replies = pgTable(
  'suggestion_replies',
  {
    id: serialId(),
    suggestionId: integer()
      .notNull()
      .references(() => suggestions.id),
    kind: text().$type<ReplyKind>().notNull(),
    /** None for an anonymous author, whose time is also the start of the day. */
    userId: integer().references(() => users.id),
    content: optionalText(),
    /** The status that it changed the suggestion to. */
    status: text().$type<Status>(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.suggestionId)],
);

export const votes = pgTable(
  'suggestion_votes',
  {
    suggestionId: integer()
      .notNull()
      .references(() => suggestions.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
  },
  (table) => [primaryKey({ columns: [table.suggestionId, table.userId] })],
);
