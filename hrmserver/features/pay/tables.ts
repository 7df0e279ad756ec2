import { boolean, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import { rowVersion, serialId, yuan } from '@/hrmserver/platform/database/columns';
import type { CityRates } from '@/lib/common/contributions';
import type { TaxTable } from './rules/tax';

export const TAX_TABLE = { zh: '税率表', en: 'tax table' };
export const CITY_PROFILE = { zh: '缴费方案', en: 'contribution profile' };

export const ONE_TABLE_A_YEAR = 'pay_tax_tables_year_unique';
export const ONE_PROFILE_A_MONTH = 'pay_city_profiles_month_unique';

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
