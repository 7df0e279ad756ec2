import { boolean, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { LdapSettings } from '@/lib/contract/ldap';

/** One row at most. */
export const ldapDirectory = pgTable('ldap_directory', {
  id: integer().primaryKey(),
  settings: jsonb().$type<LdapSettings>().notNull(),
  /** Encrypted. */
  password: text().notNull(),
  lastSyncAt: instant(),
});

/** The accounts that a sync made, which are the only ones that a sync may disable. */
export const ldapAccounts = pgTable('ldap_accounts', {
  userId: integer()
    .primaryKey()
    .references(() => users.id),
  entryId: text().notNull(),
  /** A sync enables only what a sync disabled. */
  isDisabledBySync: boolean().notNull().default(false),
});
