/**
 * Finds any part of a text by index, Chinese words of one or two characters included. It needs no
 * extension: pg_trgm cannot help below three characters, and full-text search cannot cut Chinese.
 *
 * Give the table `grams: gramsOf('its_text_column')` and `gramsIndex(name, table.grams)`. Then ask
 * for `mayContain`, which narrows the rows, together with `contains`, which decides.
 */
import { sql, type SQL } from 'drizzle-orm';
import { index, integer, type ExtraConfigColumn, type PgColumn } from 'drizzle-orm/pg-core';

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Drizzle's builders say it */

/** `text` is SQL over the row's own columns. The function is in the migration `search_grams`. */
export const gramsOf = (text: string) =>
  integer()
    .array()
    .generatedAlwaysAs(sql.raw(`search_grams(${text})`));

/** Every search reads all the entries not yet merged into the index, so those are kept to 512 kB. */
export const gramsIndex = (name: string, grams: ExtraConfigColumn) =>
  index(name).using('gin', grams).with({ gin_pending_list_limit: 512 });

/** One or two ASCII characters make no gram, and asking for none would read the whole index. */
const HAS_GRAM = /\P{ASCII}|[^]{3}/u;

/** True for each row whose text has all the words, in any case or spacing, and for few others. */
export function mayContain(grams: PgColumn, words: string[]): SQL | undefined {
  const wanted = words
    .filter((word) => HAS_GRAM.test(word.replaceAll(' ', '')))
    .map((word) => sql`search_grams(${word})`);
  return wanted.length > 0 ? sql`${grams} @> (${sql.join(wanted, sql` || `)})` : undefined;
}
