import { index, integer, pgTable, text, type AnyPgColumn } from 'drizzle-orm/pg-core';
import { rowVersion, serialId } from '../database/columns';

export const departments = pgTable(
  'departments',
  {
    id: serialId(),
    parentId: integer().references((): AnyPgColumn => departments.id),
    name: text().notNull(),
    sort: integer().notNull().default(0),
    version: rowVersion(),
  },
  (table) => [index().on(table.parentId)],
);
