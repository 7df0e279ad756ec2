import { index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Text } from '@/lib/common/locale';
import { mailboxes } from '../tables';

// Every address in these tables is in lower case.

export const recentContacts = pgTable(
  'recent_contacts',
  {
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    address: text().notNull(),
    writtenAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.mailboxId, table.address] }),
    index().on(table.mailboxId, table.writtenAt),
  ],
);

/** Addresses that a server said don't exist. Kept by mailbox, as they tell whom it writes to. */
export const bouncedAddresses = pgTable(
  'bounced_addresses',
  {
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    address: text().notNull(),
    /** Who wrote the mail. They see the mark even if the mailbox is not theirs. */
    userId: integer()
      .notNull()
      .references(() => users.id),
    cause: jsonb().$type<Text>().notNull(),
    markedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.mailboxId, table.address, table.userId] })],
);

/** Leavers' addresses that someone has said still work, such as private ones. */
export const keptAddresses = pgTable('kept_addresses', {
  address: text().primaryKey(),
});
