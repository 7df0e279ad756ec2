import { sql } from 'drizzle-orm';
import {
  boolean,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  unique,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Size, Spot } from '@/lib/common/page-marks';
import type { Preset, SealKind } from '@/lib/contract/seal-register';
import type { KeeperState, UseType } from '@/lib/contract/seals';

export const UNIQUE_SEAL = 'seals_name_unique';
export const UNIQUE_TEMPLATE = 'seal_templates_name_unique';

export const seals = pgTable('seals', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_SEAL),
  kind: text().$type<SealKind>().notNull(),
  /** The entity may be gone since. */
  entityId: integer(),
  keeperIds: integer().array().notNull(),
  widthMm: integer().notNull(),
  heightMm: integer().notNull(),
  isOn: boolean().notNull(),
  preview: optionalText(),
  version: rowVersion(),
});
export type Seal = typeof seals.$inferSelect;

/** Apart from the seal and from the files, so that no list or download can reach one. */
export const pictures = pgTable('seal_pictures', {
  sealId: integer()
    .primaryKey()
    .references(() => seals.id, { onDelete: 'cascade' }),
  /** A PNG in base64, encrypted. */
  png: text().notNull(),
});

export const templates = pgTable('seal_templates', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_TEMPLATE),
  spots: jsonb().$type<Preset[]>().notNull(),
  straddle: doublePrecision(),
  version: rowVersion(),
});

export const certificates = pgTable(
  'seal_certificates',
  {
    id: serialId(),
    entityId: integer(),
    subject: text().notNull(),
    validUntil: instant().notNull(),
    /** Both are encrypted; the file is in base64. */
    file: text().notNull(),
    password: text().notNull(),
  },
  (table) => [unique('seal_certificates_entity_unique').on(table.entityId).nullsNotDistinct()],
);

export const uses = pgTable(
  'seal_uses',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    type: text().$type<UseType>().notNull(),
    sealId: integer()
      .notNull()
      .references(() => seals.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    title: text().notNull(),
    counterparty: optionalText(),
    note: optionalText(),
    copies: integer().notNull(),
    dueDate: calendarDay(),
    pages: jsonb().$type<Size[]>().notNull(),
    isSigned: boolean().notNull(),
    spots: jsonb().$type<Spot[]>().notNull(),
    straddle: doublePrecision(),
    originalHash: optionalText(),
    /** None until it is approved. */
    state: text().$type<KeeperState>(),
    keeperId: integer().references(() => users.id),
    doneAt: instant(),
    backAt: instant(),
    resultHash: optionalText(),
    signedAs: optionalText(),
    voidReason: optionalText(),
    /** For a document that another area keeps, and has stamped: its page there. */
    areaPath: optionalText(),
  },
  (table) => [
    index().on(table.userId, table.id),
    index().on(table.sealId, table.id),
    index().on(table.originalHash),
    index().on(table.resultHash),
    index().on(table.state),
    uniqueIndex('seal_uses_one_loan_index')
      .on(table.sealId)
      .where(sql`${table.state} = 'out'`),
  ],
);
export type Use = typeof uses.$inferSelect;
