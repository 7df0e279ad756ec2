import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Place } from '@/hrmserver/platform/pdf/pdf';
import type { Size } from '@/lib/common/page-marks';
import type { ContractEventKind, ContractKind } from '@/lib/contract/contract-words';

export const UNIQUE_TEMPLATE = 'contract_templates_name_unique';

export const templates = pgTable('contract_templates', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_TEMPLATE),
  kind: text().$type<ContractKind>().notNull(),
  isOn: boolean().notNull(),
  edition: integer().notNull(),
  version: rowVersion(),
});

export const editions = pgTable(
  'contract_template_editions',
  {
    templateId: integer()
      .notNull()
      .references(() => templates.id, { onDelete: 'cascade' }),
    number: integer().notNull(),
    html: text().notNull(),
    savedBy: optionalText(),
    savedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.templateId, table.number] })],
);

export type State = 'draft' | 'approving' | 'signing' | 'sealing' | 'done' | 'void';

/** Amendments and certificates too. A row that was given a number here is never deleted. */
export const contracts = pgTable(
  'contracts',
  {
    id: serialId(),
    kind: text().$type<ContractKind>().notNull(),
    state: text().$type<State>().notNull(),
    number: text().unique(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** The contract that it changes or renews. */
    parentId: integer(),
    templateId: integer().references(() => templates.id),
    edition: integer(),
    /** Either may be gone since. */
    entityId: integer(),
    sealId: integer(),

    entityName: optionalText(),
    deptName: optionalText(),
    postName: optionalText(),
    workplace: optionalText(),
    startDate: calendarDay().notNull(),
    /** As it was signed. */
    endDate: calendarDay(),
    /** As it stands after any amendment or early end. */
    lastDay: calendarDay(),
    isEndedEarly: boolean().notNull().default(false),
    probationMonths: integer().notNull().default(0),
    /** Both are encrypted. */
    wage: optionalText(),
    probationWage: optionalText(),
    note: optionalText(),
    blanks: jsonb().$type<{ label: string; value: string }[]>().notNull().default([]),

    /** Its latest. */
    requestId: integer().references(() => requests.id),
    isImported: boolean().notNull().default(false),
    namesWage: boolean().notNull().default(true),
    /** Where links go if it names a wage. Editing the staff record must not redirect them. */
    linkEmail: optionalText(),
    pages: jsonb().$type<Size[]>().notNull().default([]),
    places: jsonb().$type<Place[]>().notNull().default([]),
    frozenHash: optionalText(),
    signedHash: optionalText(),
    sealedHash: optionalText(),
    /** The last reminder, as days before its end. */
    remindedAt: integer(),
    version: rowVersion(),
  },
  (table) => [
    index().on(table.userId),
    index().on(table.parentId),
    index().on(table.lastDay),
    index('contracts_signed_terms')
      .on(table.userId, table.startDate, table.lastDay)
      .where(sql`${table.kind} in ('labour', 'internship') and ${table.state} = 'done'`),
  ],
);
export type Contract = typeof contracts.$inferSelect;

/** What each request put to its approvers, which a later draft does not change. */
export const forms = pgTable(
  'contract_forms',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    contractId: integer()
      .notNull()
      .references(() => contracts.id),
    /** JSON of the terms before and after, encrypted. */
    comparison: text().notNull(),
  },
  (table) => [index().on(table.contractId)],
);

export const events = pgTable(
  'contract_events',
  {
    id: serialId(),
    contractId: integer()
      .notNull()
      .references(() => contracts.id, { onDelete: 'cascade' }),
    kind: text().$type<ContractEventKind>().notNull(),
    actorName: optionalText(),
    at: instant().notNull(),
    detail: optionalText(),
  },
  (table) => [index().on(table.contractId)],
);
