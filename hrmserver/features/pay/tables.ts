import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
  yuan,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { CityRates, Rounding } from '@/lib/common/contributions';
import type { AllowanceRule, Opening, SalaryTerms } from '@/lib/contract/pay-people';
import type { Basis, Source } from '@/lib/contract/pay-schemes';
import type { DeductionKind, LineType, RunKind, RunState } from '@/lib/contract/pay-words';
import type { SchemeLine } from './rules/book';
import type { Entry, Figures } from './rules/facts';
import type { Line } from './rules/line';
import type { Report, RunTotals } from './rules/report';
import type { TaxTable } from './rules/tax';
import type { Sealed } from './sealed';

export const TAX_TABLE = { zh: '税率表', en: 'tax table' };
export const CITY_PROFILE = { zh: '缴费方案', en: 'contribution profile' };
export const ITEM = { zh: '薪资项目', en: 'pay item' };
export const SCHEME = { zh: '薪资方案', en: 'pay scheme' };
export const RECORD = { zh: '该记录', en: 'record' };
export const RUN = { zh: '工资批次', en: 'run' };

export const ONE_TABLE_A_YEAR = 'pay_tax_tables_year_unique';
export const ONE_PROFILE_A_MONTH = 'pay_city_profiles_month_unique';
export const UNIQUE_SCHEME = 'pay_schemes_name_unique';
export const ONE_SALARY_A_DAY = 'pay_salaries_day_unique';
export const ONE_TAX_YEAR = 'pay_tax_years_unique';

export const taxTables = pgTable('pay_tax_tables', {
  id: serialId(),
  year: integer().notNull().unique(ONE_TABLE_A_YEAR),
  allowance: yuan().notNull(),
  bands: jsonb().$type<TaxTable['bands']>().notNull(),
  allowsBonusApart: boolean().notNull(),
  version: rowVersion(),
});

export const cityProfiles = pgTable(
  'pay_city_profiles',
  {
    id: serialId(),
    city: text().notNull(),
    month: text().notNull(),
    insuranceFloor: yuan().notNull(),
    insuranceCap: yuan().notNull(),
    fundFloor: yuan().notNull(),
    fundCap: yuan().notNull(),
    shares: jsonb().$type<CityRates['shares']>().notNull(),
    isConfirmed: boolean().notNull(),
    version: rowVersion(),
  },
  (table) => [unique(ONE_PROFILE_A_MONTH).on(table.city, table.month)],
);

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Drizzle's builders say it */
const userId = () =>
  integer()
    .notNull()
    .references(() => users.id);
const entityId = () =>
  integer()
    .notNull()
    .references(() => legalEntities.id);
const runId = () =>
  integer()
    .notNull()
    .references(() => runs.id, { onDelete: 'cascade' });
const ids = () => jsonb().$type<number[]>().notNull().default([]);
/* eslint-enable @typescript-eslint/explicit-function-return-type */

export const items = pgTable('pay_items', {
  id: serialId(),
  /** Of those that come with the product. */
  key: text().unique('pay_items_key_unique'),
  name: text().notNull(),
  nameEn: optionalText(),
  type: text().$type<LineType>().notNull(),
  source: text().$type<Source>().notNull(),
  isTaxable: boolean().notNull(),
  isProrated: boolean().notNull(),
  isAveraged: boolean().notNull(),
  rounding: text().$type<Rounding>().notNull(),
  sort: integer().notNull(),
  version: rowVersion(),
});

export const schemes = pgTable('pay_schemes', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_SCHEME),
  basis: text().$type<Basis>().notNull(),
  sickPercent: text().notNull(),
  coverDay: integer().notNull(),
  lines: jsonb().$type<SchemeLine[]>().notNull(),
  version: rowVersion(),
});

/** Each holds until the person's next. */
export const assignments = pgTable(
  'pay_assignments',
  {
    id: serialId(),
    userId: userId(),
    schemeId: integer()
      .notNull()
      .references(() => schemes.id),
    fromDate: calendarDay().notNull(),
  },
  (table) => [unique().on(table.userId, table.fromDate), index().on(table.schemeId)],
);

export const salaries = pgTable(
  'pay_salaries',
  {
    id: serialId(),
    userId: userId(),
    fromDate: calendarDay().notNull(),
    entityId: entityId(),
    terms: text().$type<Sealed<SalaryTerms>>().notNull(),
    /** Those that its terms name, so that none is deleted from under it. */
    itemIds: ids(),
    savedById: integer().notNull(),
    savedBy: text().notNull(),
    savedAt: instant().notNull(),
    version: rowVersion(),
  },
  (table) => [unique(ONE_SALARY_A_DAY).on(table.userId, table.fromDate)],
);

export const deductions = pgTable(
  'pay_deductions',
  {
    id: serialId(),
    userId: userId(),
    kind: text().$type<DeductionKind>().notNull(),
    amount: yuan().notNull(),
    fromMonth: text().notNull(),
    toMonth: optionalText(),
    version: rowVersion(),
  },
  (table) => [index().on(table.userId)],
);

export const taxYears = pgTable(
  'pay_tax_years',
  {
    id: serialId(),
    userId: userId(),
    year: integer().notNull(),
    entityId: entityId(),
    rule: text().$type<AllowanceRule>().notNull(),
    opening: text().$type<Sealed<Opening>>().notNull(),
    version: rowVersion(),
  },
  (table) => [unique(ONE_TAX_YEAR).on(table.userId, table.year, table.entityId)],
);

/** An employer's runs lock one after another, so their ids give the order in which tax was withheld. */
export const runs = pgTable(
  'pay_runs',
  {
    id: serialId(),
    entityId: entityId(),
    entityName: text().notNull(),
    kind: text().$type<RunKind>().notNull(),
    month: text().notNull(),
    payDate: calendarDay().notNull(),
    state: text().$type<RunState>().notNull(),
    /** The calculation whose slips are the run's, and the latest to have begun. */
    pass: integer().notNull().default(0),
    lastPass: integer().notNull().default(0),
    totals: text().$type<Sealed<RunTotals>>(),
    report: text().$type<Sealed<Report>>(),
    /** Everyone who began, changed, calculated or submitted it. */
    preparerIds: ids(),
    /** Its latest. */
    requestId: integer().references(() => requests.id),
    requestIds: ids(),
    approverName: optionalText(),
    lockedAt: instant(),
    paidOn: calendarDay(),
    version: rowVersion(),
  },
  (table) => [
    uniqueIndex('pay_runs_one_open')
      .on(table.entityId)
      .where(sql`${table.lockedAt} is null`),
    uniqueIndex('pay_runs_one_a_month')
      .on(table.entityId, table.month)
      .where(sql`${table.kind} = 'regular'`),
  ],
);
export type Run = typeof runs.$inferSelect;

export const entries = pgTable(
  'pay_entries',
  {
    runId: runId(),
    userId: userId(),
    entry: text().$type<Sealed<Entry>>().notNull(),
    itemIds: ids(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.userId] })],
);

/**
 * Only those of their run's `pass` count; others are from a calculation that is under way or was cut
 * off. A trigger, which stands in its migration alone, refuses any change to those of a locked run.
 */
export const slips = pgTable(
  'pay_slips',
  {
    id: serialId(),
    runId: runId(),
    pass: integer().notNull(),
    userId: userId(),
    figures: text().$type<Sealed<Figures>>().notNull(),
    lines: text().$type<Sealed<Line[]>>().notNull(),
  },
  (table) => [
    unique().on(table.runId, table.pass, table.userId),
    index().on(table.userId, table.runId),
  ],
);
