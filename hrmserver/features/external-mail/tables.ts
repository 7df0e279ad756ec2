import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import { mailboxes, sentMails } from '../mail/public';

export const UNIQUE_TEMPLATE_TYPE = 'mail_templates_type_unique';

export const mailTemplates = pgTable('mail_templates', {
  id: serialId(),
  templateType: text().notNull().unique(UNIQUE_TEMPLATE_TYPE),
  name: text().notNull(),
  mailboxId: integer().references(() => mailboxes.id),
  subject: text().notNull(),
  html: text().notNull(),
  updatedAt: instant().notNull(),
  version: rowVersion(),
});

export type MailTemplate = typeof mailTemplates.$inferSelect;

/** What a sent mail was about. The ids are a host's, so they are text and refer to no table. */
export const externalMails = pgTable(
  'external_mails',
  {
    mailId: integer()
      .primaryKey()
      .references(() => sentMails.id, { onDelete: 'cascade' }),
    templateName: text().notNull(),
    type: optionalText(),
    templateType: optionalText(),
    interviewerId: optionalText(),
    interviewinfoId: optionalText(),
    staffId: optionalText(),
    internId: optionalText(),
  },
  (table) => [
    index().on(table.interviewerId),
    index().on(table.interviewinfoId),
    index().on(table.staffId),
    index().on(table.internId),
  ],
);
