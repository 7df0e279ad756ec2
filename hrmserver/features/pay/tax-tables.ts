import { desc, eq, lte } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { exceeds, isZero, minus, sumOf } from '@/lib/common/money';
import {
  createTaxTable,
  deleteTaxTable,
  listTaxTables,
  previewTax,
  updateTaxTable,
  type taxTableForm,
} from '@/lib/contract/pay-rates';
import { taxOnBonusApart, withhold, type Wages } from './rules/tax';
import { ONE_TABLE_A_YEAR, TAX_TABLE, taxTables } from './tables';

type Form = z.output<typeof taxTableForm>;

export const taxTableActions = editActions(
  'taxTable',
  { zh: '税率表', en: 'a tax table' },
  {
    year: { zh: '起始年份', en: 'From year' },
    allowance: { zh: '每月减除费用', en: 'Monthly allowance' },
    bands: { zh: '级距与税率', en: 'Bands' },
    allowsBonusApart: { zh: '年终奖可单独计税', en: 'Bonus taxed apart' },
  },
);

const logged = (table: Form): Record<string, string> => ({
  ...asText(table),
  bands: table.bands.map(({ above, rate }) => `>${above} ${rate}%`).join(', '),
});

const explainTaken = whenTaken(ONE_TABLE_A_YEAR, 'year', {
  zh: '这一年已有税率表',
  en: 'That year has a table already',
});

function checkBands({ bands }: Form): void {
  for (const [at, { above, rate }] of bands.entries()) {
    const before = bands[at - 1];
    if (before ? !exceeds(above, before.above) : !isZero(above))
      throw badValue(`bands.${at}.above`, {
        zh: '级距应从 0 开始，逐级增大',
        en: 'The bands must begin at 0 and rise',
      });
    if (before && exceeds(before.rate, rate))
      throw badValue(`bands.${at}.rate`, {
        zh: '税率不能低于上一级',
        en: "A rate can't be lower than the one before",
      });
  }
}

export const taxRoutes = [
  handle(listTaxTables, ({ db, input }) =>
    readPage(
      db.select().from(taxTables).orderBy(desc(taxTables.year)),
      db.$count(taxTables),
      input,
    ),
  ),

  handle(createTaxTable, (caller) =>
    caller.db.transaction(async (tx) => {
      checkBands(caller.input);
      const table = only(
        await tx.insert(taxTables).values(caller.input).returning().catch(explainTaken),
      );
      await audit(tx, caller, taxTableActions.add, {
        target: String(table.year),
        after: logged(table),
      });
      return table;
    }),
  ),

  handle(updateTaxTable, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input } = caller;
      checkBands(input);
      const old = await lockRow(tx, taxTables, TAX_TABLE, input);
      await tx
        .update(taxTables)
        .set({ ...input, version: old.version + 1 })
        .where(eq(taxTables.id, old.id))
        .catch(explainTaken);
      await audit(tx, caller, taxTableActions.change, {
        target: String(input.year),
        before: logged(old),
        after: logged(input),
      });
    }),
  ),

  handle(deleteTaxTable, (caller) =>
    caller.db.transaction(async (tx) => {
      const table = await lockRow(tx, taxTables, TAX_TABLE, caller.input);
      await tx.delete(taxTables).where(eq(taxTables.id, table.id));
      await audit(tx, caller, taxTableActions.remove, {
        target: String(table.year),
        before: logged(table),
      });
    }),
  ),

  handle(previewTax, async ({ db, input }) => {
    const { year, startMonth, months, bonus } = input;
    if (startMonth + months.length > 13)
      throw badValue('months', {
        zh: `从 ${startMonth} 月起，本年度最多还有 ${13 - startMonth} 个月`,
        en: `From month ${startMonth}, the year has only ${13 - startMonth} left`,
      });
    const [table] = await db
      .select()
      .from(taxTables)
      .where(lte(taxTables.year, year))
      .orderBy(desc(taxTables.year))
      .limit(1);
    if (!table)
      throw badValue('year', {
        zh: `没有适用于 ${year} 年的税率表`,
        en: `There is no tax table for ${year}`,
      });
    const list = withhold(table, input, months);
    if (isZero(bonus)) return { list };

    const taxOn = (wages: Wages[]): string =>
      sumOf(withhold(table, input, wages).map(({ tax }) => tax));
    const withBonus = months.map((one, at) =>
      at === months.length - 1 ? { ...one, income: sumOf([one.income, bonus]) } : one,
    );
    return {
      list,
      bonus: {
        merged: minus(taxOn(withBonus), taxOn(months)),
        apart: table.allowsBonusApart ? taxOnBonusApart(table, bonus) : undefined,
      },
    };
  }),
];
