import { index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import type { Text } from '@/lib/common/locale';
import type { DeliveryStatus } from '@/lib/contract/outbox';
import { instant, serialId } from '../database/columns';

export const outbox = pgTable(
  'outbox',
  {
    id: serialId(),
    /** Names the cause, so that one cause sends one message however often it is run. */
    key: text().notNull().unique(),
    channel: text().notNull(),
    recipient: text().notNull(),
    summary: text().notNull(),
    /** Encrypted JSON, since it may hold a password link. Dropped once it is sent. */
    payload: text(),
    status: text().$type<DeliveryStatus>().notNull(),
    attempts: integer().notNull().default(0),
    /** When pending, the next try. When sending, the time after which its sender counts as dead. */
    dueAt: instant().notNull(),
    error: jsonb().$type<Text>(),
    createdAt: instant().notNull(),
    sentAt: instant(),
  },
  (table) => [index().on(table.status, table.dueAt)],
);

export type OutboxRow = typeof outbox.$inferSelect;
