import { index, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { instant, optionalText, serialId } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { Text } from '@/lib/common/locale';
import { mailboxes, receivedMails } from '../tables';

export const sentMails = pgTable(
  'sent_mails',
  {
    id: serialId(),
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    requestKey: text(),
    senderName: text().notNull(),
    senderAddress: text().notNull(),
    subject: text().notNull(),
    html: text().notNull(),
    answersId: integer().references(() => receivedMails.id, { onDelete: 'set null' }),
    /** For the References header; the last is the message that this answers. */
    ancestors: text().array().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [
    unique('sent_mails_request_unique').on(table.userId, table.requestKey),
    index().on(table.mailboxId, table.createdAt, table.id),
    index().on(table.answersId),
  ],
);

export type SentMail = typeof sentMails.$inferSelect;

export const sentRecipients = pgTable(
  'sent_recipients',
  {
    id: serialId(),
    mailId: integer()
      .notNull()
      .references(() => sentMails.id, { onDelete: 'cascade' }),
    /** Shared by all who get the same copy. */
    outboxId: integer()
      .notNull()
      .references(() => outbox.id),
    /** Of that copy, with its angle brackets. Answers and bounces name it. */
    messageId: optionalText(),
    address: text().notNull(),
    kind: text({ enum: ['to', 'cc'] }).notNull(),
    /** The server's last word on this address. Until there is one, the outbox row tells. */
    verdict: text({ enum: ['sent', 'failed', 'uncertain'] }),
    error: jsonb().$type<Text>(),
  },
  (table) => [index().on(table.mailId), index().on(table.outboxId), index().on(table.messageId)],
);
