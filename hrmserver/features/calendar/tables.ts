import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { calendarDay, optionalText } from '@/hrmserver/platform/database/columns';

/** The years whose days off are known. */
export const workYears = pgTable('work_years', {
  year: integer().primaryKey(),
  source: optionalText(),
});

/** The days that differ from "Monday to Friday", or have a name. */
export const specialDays = pgTable('special_days', {
  date: calendarDay().primaryKey(),
  /** Whose import it goes with. New Year's holiday can begin in the December before. */
  year: integer()
    .notNull()
    .references(() => workYears.year),
  kind: text({ enum: ['statutory', 'off', 'work'] }).notNull(),
  name: optionalText(),
});
