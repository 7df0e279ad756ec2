import { index, integer, pgTable, text, type AnyPgColumn } from 'drizzle-orm/pg-core';
import { serialId } from '../database/columns';

export const departments = pgTable(
  'departments',
  {
    id: serialId(),
    parentId: integer().references((): AnyPgColumn => departments.id),
    name: text().notNull(),
    sort: integer().notNull().default(0),
  },
  (table) => [index().on(table.parentId)],
);
