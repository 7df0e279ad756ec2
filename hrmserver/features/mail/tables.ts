import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { MailAccount } from '@/hrmserver/platform/mailer/mail-account';
import { gramsIndex, gramsOf } from '@/hrmserver/platform/search/text-index';
import type { Text } from '@/lib/common/locale';

export const UNIQUE_MAILBOX_ADDRESS = 'mailboxes_address_unique';

export const mailboxes = pgTable(
  'mailboxes',
  {
    id: serialId(),
    /** `tableName` on the wire. */
    key: text().notNull().unique(),
    name: text().notNull(),
    address: text().notNull(),
    senderName: optionalText(),
    imap: jsonb().$type<MailAccount>(),
    smtp: jsonb().$type<MailAccount>(),
    version: rowVersion(),
    /** A removed mailbox keeps its mail, and nobody reads it. */
    removedAt: instant(),
  },
  (table) => [
    uniqueIndex(UNIQUE_MAILBOX_ADDRESS)
      .on(sql`lower(${table.address})`)
      .where(sql`${table.removedAt} is null`),
  ],
);

export type Mailbox = typeof mailboxes.$inferSelect;

/** Everyone here reads the mailbox. */
export const mailboxMembers = pgTable(
  'mailbox_members',
  {
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    maySend: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.mailboxId, table.userId] }), index().on(table.userId)],
);

/** The codes that the inbox's product filter offers. */
export const mailboxProducts = pgTable(
  'mailbox_products',
  {
    id: serialId(),
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    code: text().notNull(),
    name: text().notNull(),
  },
  (table) => [index().on(table.mailboxId)],
);

/** One row for each mailbox that has an IMAP account. */
export const mailboxSyncs = pgTable('mailbox_syncs', {
  mailboxId: integer()
    .primaryKey()
    .references(() => mailboxes.id),
  /** Host, user and UIDVALIDITY: the UIDs below mean something only while this stays the same. */
  source: optionalText(),
  /** Every message from `lowUid` up to, but not including, `nextUid` has been fetched. */
  lowUid: bigint({ mode: 'number' }).notNull().default(1),
  nextUid: bigint({ mode: 'number' }).notNull().default(1),
  /** Messages in that range that could not be fetched or stored, and are tried again. */
  postponedUids: jsonb().$type<number[]>().notNull().default([]),
  /** How many messages the server had when `source` was first seen, and how many are still to come. */
  backlogSize: integer().notNull().default(0),
  backlogLeft: integer().notNull().default(0),
  syncedAt: instant(),
  error: jsonb().$type<Text>(),
  /** The node that keeps the connection, for as long as it renews its lease. */
  leaseHolder: text(),
  leaseEndsAt: instant(),
});

export type MailboxSync = typeof mailboxSyncs.$inferSelect;

export interface Correspondent {
  name: string;
  address: string;
}

export const receivedMails = pgTable(
  'received_mails',
  {
    id: serialId(),
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    /** Of the raw bytes, which is what makes a second sync or import add nothing. */
    fingerprint: text().notNull(),
    messageId: text().notNull(),
    /** The ids of the messages before it in its conversation, oldest first. */
    ancestors: text().array().notNull(),
    fromName: text().notNull(),
    fromAddress: text().notNull(),
    replyTo: jsonb().$type<Correspondent[]>().notNull(),
    to: jsonb().$type<Correspondent[]>().notNull(),
    cc: jsonb().$type<Correspondent[]>().notNull(),
    subject: text().notNull(),
    preview: text().notNull(),
    attachmentNames: text().notNull(),
    sentAt: instant().notNull(),
    storedAt: instant().notNull(),
    isRead: boolean().notNull(),
    deletedAt: instant(),
  },
  (table) => [
    unique('received_mails_fingerprint_unique').on(table.mailboxId, table.fingerprint),
    index().on(table.mailboxId, table.sentAt, table.id),
    index('received_mails_unread_by_time_index')
      .on(table.mailboxId, table.sentAt, table.id)
      .where(sql`not ${table.isRead}`),
    index('received_mails_deleted_index')
      .on(table.mailboxId, table.deletedAt)
      .where(sql`${table.deletedAt} is not null`),
    index().on(table.messageId),
    index().using('gin', table.ancestors).with({ fastupdate: false }),
  ],
);

export type ReceivedMail = typeof receivedMails.$inferSelect;

/** Apart from the rows above, so that lists never read them. */
export const receivedBodies = pgTable(
  'received_bodies',
  {
    mailId: integer()
      .primaryKey()
      .references(() => receivedMails.id, { onDelete: 'cascade' }),
    /** Repeated here, so that a search reads no other mailbox's text. */
    mailboxId: integer().notNull(),
    /** Sanitised. */
    html: text().notNull(),
    /** All that search looks in: sender, subject, attachment names and the visible text. */
    text: text().notNull(),
    grams: gramsOf('"text"'),
  },
  (table) => [index().on(table.mailboxId), gramsIndex('received_bodies_grams_index', table.grams)],
);

/** Of the messages that are not deleted. Triggers on `received_mails` keep it. */
export const inboxCounts = pgTable('inbox_counts', {
  mailboxId: integer()
    .primaryKey()
    .references(() => mailboxes.id),
  total: integer().notNull(),
  unread: integer().notNull(),
});

/** All that is left of a message once its time among the deleted is up, so that sync skips it. */
export const purgedMails = pgTable(
  'purged_mails',
  {
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    fingerprint: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.mailboxId, table.fingerprint] })],
);
