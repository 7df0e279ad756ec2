import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId } from '@/hrmserver/platform/database/columns';
import { mailboxes } from '../tables';

/** What every mail from a mailbox starts with, usually its signature. */
export const sendTemplates = pgTable('send_templates', {
  id: serialId(),
  mailboxId: integer()
    .notNull()
    .unique('send_templates_mailbox_unique')
    .references(() => mailboxes.id),
  html: text().notNull(),
});
