import { pgTable, text } from 'drizzle-orm/pg-core';

/** Facts about this installation, and the built-in records that it has been given. */
export const installation = pgTable('installation', {
  key: text().primaryKey(),
  value: text().notNull(),
});
