import { boolean, integer, pgTable, text } from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';

export const slides = pgTable('slides', {
  id: serialId(),
  title: text().notNull(),
  content: optionalText(),
  linkUrl: optionalText(),
  startDate: calendarDay(),
  endDate: calendarDay(),
  sort: integer().notNull().default(0),
  isOn: boolean().notNull().default(true),
  createdAt: instant().notNull(),
  version: rowVersion(),
});
