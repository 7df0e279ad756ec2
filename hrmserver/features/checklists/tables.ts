import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import { CHECKLIST_KINDS, DUTIES } from '@/lib/contract/checklists';

export const steps = pgTable('checklist_steps', {
  id: serialId(),
  kind: text({ enum: CHECKLIST_KINDS }).notNull(),
  title: text().notNull(),
  titleEn: optionalText(),
  duty: text({ enum: DUTIES }).notNull(),
  offsetDays: integer().notNull(),
  isForInterns: boolean().notNull().default(true),
  version: rowVersion(),
});

export const checklists = pgTable(
  'checklists',
  {
    id: serialId(),
    kind: text({ enum: CHECKLIST_KINDS }).notNull(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    isIntern: boolean().notNull(),
    day: calendarDay().notNull(),
    /** It was withdrawn, or is from an earlier spell, so nothing on it is due. */
    isClosed: boolean().notNull().default(false),
  },
  (table) => [
    uniqueIndex('checklists_current')
      .on(table.userId, table.kind)
      .where(sql`not ${table.isClosed}`),
  ],
);

export type Checklist = typeof checklists.$inferSelect;

export const tasks = pgTable(
  'checklist_tasks',
  {
    id: serialId(),
    checklistId: integer()
      .notNull()
      .references(() => checklists.id),
    title: text().notNull(),
    titleEn: optionalText(),
    duty: text({ enum: DUTIES }).notNull(),
    /** None while any holder of the duty's role may do it. */
    ownerId: integer().references(() => users.id),
    offsetDays: integer().notNull(),
    doneAt: instant(),
    doneBy: optionalText(),
    note: optionalText(),
  },
  (table) => [
    index().on(table.checklistId),
    index().on(table.ownerId),
    index('checklist_tasks_open')
      .on(table.duty)
      .where(sql`${table.doneAt} is null`),
  ],
);

export type Task = typeof tasks.$inferSelect;
