import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import type { Column } from './columns';

export const UNIQUE_TABLE_NAME = 'generators_table_name_unique';

export const generators = pgTable('generators', {
  id: serialId(),
  tableName: text().notNull().unique(UNIQUE_TABLE_NAME),
  feature: text().notNull(),
  titleZh: text().notNull(),
  titleEn: text().notNull(),
  columns: jsonb().$type<Column[]>().notNull(),
  updatedAt: instant().notNull(),
  version: rowVersion(),
});

export type Generator = typeof generators.$inferSelect;
