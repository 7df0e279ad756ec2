import { boolean, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';

export const UNIQUE_TYPE_NAME = 'system_types_name_unique';

export const systemTypes = pgTable('system_types', {
  id: serialId(),
  typeName: text().notNull().unique(UNIQUE_TYPE_NAME),
  sort: integer().notNull().default(0),
  version: rowVersion(),
});

export const systems = pgTable('systems', {
  id: serialId(),
  typeId: integer()
    .notNull()
    .references(() => systemTypes.id),
  sysName: text().notNull(),
  url: text().notNull(),
  remark: optionalText(),
  sort: integer().notNull().default(0),
  isOn: boolean().notNull().default(true),
  /** On the home page only for those whose request for it was approved. */
  isRestricted: boolean().notNull().default(false),
  version: rowVersion(),
});
