import { integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import { instant, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { draftContent } from '@/lib/contract/mail-drafts';
import { mailboxes } from '../tables';

export const mailDrafts = pgTable(
  'mail_drafts',
  {
    id: serialId(),
    /** Chosen by the browser, which may hold a draft before any server has it. */
    key: text().notNull(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    mailboxId: integer()
      .notNull()
      .references(() => mailboxes.id),
    /** These two repeat what `content` says, so that the list never reads it. */
    subject: text().notNull(),
    recipients: text().notNull(),
    content: jsonb().$type<z.output<typeof draftContent>>().notNull(),
    version: rowVersion(),
    savedAt: instant().notNull(),
  },
  (table) => [unique('mail_drafts_key_unique').on(table.userId, table.key)],
);
