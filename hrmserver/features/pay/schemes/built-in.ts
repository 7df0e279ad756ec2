import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { BACK_CONTRIBUTIONS, CORRECTION } from '../rules/back-pay';
import { BONUS_APART } from '../rules/slip';
import { items, schemes } from '../tables';

type NewItem = Omit<typeof items.$inferInsert, 'sort'>;

function item(key: string, name: string, nameEn: string, more: Partial<NewItem> = {}): NewItem {
  const usual = { isTaxable: true, isProrated: false, isAveraged: true, rounding: 'fen' } as const;
  return { key, name, nameEn, type: 'earning', source: 'entry', ...usual, ...more };
}

const APART = { source: 'formula', isAveraged: false } as const;

export const BUILT_IN_ITEMS = [
  item('base', '基本工资', 'Basic pay', { source: 'formula', isProrated: true }),
  item('postAllowance', '岗位津贴', 'Post allowance', { source: 'person', isProrated: true }),
  item('fixedAllowance', '固定补贴', 'Fixed allowance', { source: 'person' }),
  item('overtime', '加班费', 'Overtime pay', APART),
  item('leavePayout', '未休年假工资', 'Untaken leave', APART),
  item('bonus', '奖金', 'Bonus'),
  item(BONUS_APART, '单独计税年终奖', 'Annual bonus, taxed apart'),
  item('bonusMerged', '合并计税年终奖', 'Annual bonus, taxed with wages'),
  item(CORRECTION, '往月更正', 'Correction'),
  item('taxFree', '免税款项', 'Tax-free payment', { isTaxable: false, isAveraged: false }),
  item(BACK_CONTRIBUTIONS, '社保公积金补扣', 'Back contributions', { type: 'deduction' }),
  item('afterTax', '税后扣款', 'Deduction after tax', { type: 'deduction', isTaxable: false }),
];

/** Labour Law, art. 44; and the annual leave measures, art. 10, less the wage that was paid anyway. */
export const USUAL_FORMULAS = {
  base: '[wage]',
  overtime:
    '[hourWage] × ([overtimeWorkday] × 150% + [overtimeRestDay] × 200% + [overtimeHoliday] × 300%)',
  leavePayout: '[averageWage] ÷ 21.75 × [leaveDays] × 200%',
};

export function installSchemes({ db }: Services): Promise<void> {
  return installOnce(db, 'pay-schemes', async (tx) => {
    const added = await tx
      .insert(items)
      .values(BUILT_IN_ITEMS.map((one, at) => ({ ...one, sort: (at + 1) * 10 })))
      .returning();
    const lines = Object.entries(USUAL_FORMULAS).map(([key, formula]) => ({
      itemId: added.find((one) => one.key === key)?.id ?? 0,
      formula,
    }));
    const usual = { sickPercent: '80', coverDay: 15 };
    await tx.insert(schemes).values([
      { ...usual, name: '月薪制', basis: 'workdays', lines },
      { ...usual, name: '实习日薪', basis: 'daily', lines: lines.slice(0, 2) },
    ]);
  });
}
