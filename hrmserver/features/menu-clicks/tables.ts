import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, serialId } from '@/hrmserver/platform/database/columns';

/** One row for each time that someone opened another system from the portal. */
export const menuClicks = pgTable(
  'menu_clicks',
  {
    id: serialId(),
    at: instant().notNull(),
    userId: integer().notNull(),
    address: text().notNull(),
    menuId: optionalText(),
    menuName: text().notNull(),
    sysName: text().notNull(),
    note: optionalText(),
    clickUrl: text().notNull(),
    sourceUrl: optionalText(),
  },
  (table) => [index().on(table.at), index().on(table.userId, table.at)],
);
