import { boolean, integer, jsonb, pgTable, text, type AnyPgColumn } from 'drizzle-orm/pg-core';
import { optionalText, rowVersion, serialId } from '../database/columns';
import { users } from '../identity/tables';

export const menus = pgTable('menus', {
  id: serialId(),
  /** Set on the entries that the product brings, which code refers to. */
  key: text().unique(),
  parentId: integer().references((): AnyPgColumn => menus.id, { onDelete: 'cascade' }),
  /** A `link` opens its address in a new window, a `frame` in a tab. A `button` only permits. */
  type: text({ enum: ['directory', 'page', 'link', 'frame', 'button'] }).notNull(),
  title: text().notNull(),
  titleEn: optionalText(),
  /** Relative to the parent's unless it begins with `/`; the address of a link or frame. */
  path: optionalText(),
  component: optionalText(),
  icon: optionalText(),
  permission: optionalText(),
  sort: integer().notNull().default(0),
  hidden: boolean().notNull().default(false),
  /** Its tab is always open. */
  affix: boolean().notNull().default(false),
  /** Needs no role. */
  forEveryone: boolean().notNull().default(false),
  /** Which variant of the console shows it, and everything under it. */
  variant: text({ enum: ['both', 'staff', 'finance'] })
    .notNull()
    .default('both'),
  version: rowVersion(),
});

export type Menu = typeof menus.$inferSelect;

export const menuArrangements = pgTable('menu_arrangements', {
  userId: integer()
    .primaryKey()
    .references(() => users.id),
  paths: jsonb().$type<Record<'pinned' | 'hidden' | 'order', string[]>>().notNull(),
});
