import { boolean, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '../database/columns';

export const UNIQUE_CONFIG_KEY = 'configs_key_unique';

export const configs = pgTable('configs', {
  id: serialId(),
  key: text().notNull().unique(UNIQUE_CONFIG_KEY),
  name: text().notNull(),
  value: text().notNull(),
  isEncrypted: boolean().notNull().default(false),
  remark: optionalText(),
  updatedAt: instant().notNull(),
  version: rowVersion(),
});

export type Config = typeof configs.$inferSelect;
