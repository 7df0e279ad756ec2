import { sql } from 'drizzle-orm';
import { check, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import type { MailAccount } from './mail-account';

export const systemSender = pgTable(
  'system_sender',
  {
    id: integer().primaryKey().default(1),
    name: text().notNull(),
    address: text().notNull(),
    smtp: jsonb().$type<MailAccount>().notNull(),
  },
  (table) => [check('system_sender_only_one', sql`${table.id} = 1`)],
);
