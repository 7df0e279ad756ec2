import { boolean, integer, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { optionalText, rowVersion, serialId } from '../database/columns';

export const dictionaries = pgTable('dictionaries', {
  id: serialId(),
  type: text().notNull().unique(),
  name: text().notNull(),
  nameEn: optionalText(),
  /** Readable without a session. */
  isPublic: boolean().notNull().default(false),
  version: rowVersion(),
});

export const dictionaryEntries = pgTable(
  'dictionary_entries',
  {
    id: serialId(),
    dictionaryId: integer()
      .notNull()
      .references(() => dictionaries.id, { onDelete: 'cascade' }),
    value: text().notNull(),
    label: text().notNull(),
    labelEn: optionalText(),
    cssClass: optionalText(),
    listClass: optionalText(),
    sort: integer().notNull().default(0),
    enabled: boolean().notNull().default(true),
    remark: optionalText(),
    version: rowVersion(),
  },
  (table) => [unique('dictionary_entries_value_unique').on(table.dictionaryId, table.value)],
);
