import { date, integer, numeric, text, timestamp } from 'drizzle-orm/pg-core';

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Drizzle's builders say it */

export const serialId = () => integer().primaryKey().generatedByDefaultAsIdentity();

/** Written from the injected clock, never by the database's own `now()`. */
export const instant = () => timestamp({ withTimezone: true, precision: 3 });

/** A day of the company's calendar, as `yyyy-MM-dd`. */
export const calendarDay = () => date({ mode: 'string' });

/** Text where "none" is the empty string. */
export const optionalText = () => text().notNull().default('');

export const rowVersion = () => integer().notNull().default(1);

/** Money, read and written as a decimal string with two places. */
export const yuan = () => numeric({ precision: 14, scale: 2 });
