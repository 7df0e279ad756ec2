import { boolean, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';

export const notices = pgTable('notices', {
  id: serialId(),
  title: text().notNull(),
  /** With an address, the notice is a link and has no text of its own. */
  url: optionalText(),
  html: optionalText(),
  isShown: boolean().notNull().default(true),
  createdAt: instant().notNull(),
  version: rowVersion(),
});
