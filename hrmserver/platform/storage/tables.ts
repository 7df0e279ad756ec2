import { bigint, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, serialId } from '../database/columns';
import { users } from '../identity/tables';

export const files = pgTable(
  'files',
  {
    id: serialId(),
    /** The unguessable part of the file's address. */
    key: text().notNull().unique(),
    /** Where the bytes are. Several rows may share them, each with its own readers. */
    blob: text().notNull(),
    name: text().notNull(),
    mediaType: text().notNull(),
    size: bigint({ mode: 'number' }).notNull(),
    uploadedBy: integer().references(() => users.id),
    /** The record that decides who reads it; none while it is only its uploader's. */
    ownerKind: text(),
    ownerId: integer(),
    /** What the file is to that record: listed, shown in its text, or the bytes it was read from. */
    purpose: text({ enum: ['attachment', 'inline', 'source'] })
      .notNull()
      .default('attachment'),
    /** What its uploader's editor says that it was put into. */
    label: jsonb().$type<{ uniqueId?: string; typeName?: string; type?: string }>(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.ownerKind, table.ownerId), index().on(table.blob)],
);

export type StoredFile = typeof files.$inferSelect;
