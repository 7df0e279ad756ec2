import { boolean, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import { files } from '@/hrmserver/platform/storage/tables';

export const recordings = pgTable(
  'recordings',
  {
    id: serialId(),
    theme: text().notNull(),
    tags: text().array().notNull(),
    notes: optionalText(),
    isPublic: boolean().notNull(),
    recordedAt: instant().notNull(),
    createdBy: integer()
      .notNull()
      .references(() => users.id),
    createdAt: instant().notNull(),
    version: rowVersion(),
  },
  (table) => [index().on(table.recordedAt, table.id), index().on(table.createdBy)],
);

export type Recording = typeof recordings.$inferSelect;

/** The files that were found to hold audio. Only these can be a recording's. */
export const checkedAudio = pgTable('checked_audio', {
  fileId: integer()
    .primaryKey()
    .references(() => files.id, { onDelete: 'cascade' }),
  seconds: integer(),
});
