import { boolean, index, integer, pgTable, text, type AnyPgColumn } from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';

export const OBJECTIVE = { zh: '目标', en: 'objective' };
export const KEY_RESULT = { zh: '关键结果', en: 'key result' };

export const objectives = pgTable(
  'objectives',
  {
    id: serialId(),
    ownerId: integer()
      .notNull()
      .references(() => users.id),
    period: text().notNull(),
    title: text().notNull(),
    parentId: integer().references((): AnyPgColumn => objectives.id),
    weight: integer().notNull(),
    /** In tenths of a percent, kept up by `refreshProgress`. */
    progress: integer().notNull().default(0),
    isArchived: boolean().notNull().default(false),
    version: rowVersion(),
  },
  (table) => [index().on(table.ownerId), index().on(table.parentId), index().on(table.period)],
);
export type Objective = typeof objectives.$inferSelect;

/** Its figures are decimals, as text. */
export const keyResults = pgTable(
  'key_results',
  {
    id: serialId(),
    objectiveId: integer()
      .notNull()
      .references(() => objectives.id),
    title: text().notNull(),
    unit: optionalText(),
    start: text().notNull(),
    target: text().notNull(),
    current: text().notNull(),
    weight: integer().notNull(),
    checkedAt: instant(),
    isArchived: boolean().notNull().default(false),
    version: rowVersion(),
  },
  (table) => [index().on(table.objectiveId)],
);

export const checkIns = pgTable(
  'okr_check_ins',
  {
    id: serialId(),
    keyResultId: integer()
      .notNull()
      .references(() => keyResults.id),
    before: text().notNull(),
    value: text().notNull(),
    note: optionalText(),
    userName: text().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.keyResultId)],
);
