import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { PlainTable } from '@/components/ui/plain-table';
import type { ContributionLine } from '@/lib/common/contributions';
import { withThousands } from '@/lib/common/decimals';
import { sumOf, withSign } from '@/lib/common/money';
import type { ReplyOf } from '@/lib/contract/call';
import { CONTRIBUTION_NAMES, type previewTax } from '@/lib/contract/pay-rates';
import { calculatorMessages } from './messages';

export function Result({
  list,
  bonus,
  lines,
}: ReplyOf<typeof previewTax> & { lines: ContributionLine[] }): ReactNode {
  const [t, { locale }] = [useMessages(calculatorMessages), useLocale()];
  const total = <Key extends string>(rows: Record<Key, string>[], key: Key): string =>
    sumOf(rows.map((row) => row[key]));
  const months = [
    ...list.map(({ month, taxable, rate, quickDeduction, withheld, tax, net }) => ({
      name: t.monthName(month),
      working: `${withThousands(taxable)} × ${rate}% − ${withThousands(quickDeduction)} − ${withThousands(withheld)}`,
      tax,
      net,
    })),
    { name: t.total, working: '', tax: total(list, 'tax'), net: total(list, 'net') },
  ];
  const paid = [
    ...lines.map((line) => ({ ...line, name: CONTRIBUTION_NAMES[line.key][locale] })),
    { name: t.total, base: '', own: total(lines, 'own'), employer: total(lines, 'employer') },
  ];
  return (
    <>
      <Panel title={t.byMonth}>
        <PlainTable
          label={t.byMonth}
          rows={months}
          columns={[
            { label: t.month, render: (row) => row.name },
            { label: t.net, isNumber: true, render: (row) => <b>{withThousands(row.net)}</b> },
            { label: t.tax, isNumber: true, render: (row) => withThousands(row.tax) },
            { label: t.working, isNumber: true, isNote: true, render: (row) => row.working },
          ]}
        />
      </Panel>
      {bonus && (
        <Panel title={t.bonusTax}>
          <Facts
            items={[
              [t.apart, bonus.apart && withSign(bonus.apart)],
              [t.merged, withSign(bonus.merged)],
            ]}
          />
        </Panel>
      )}
      {lines.length > 0 && (
        <Panel title={t.contributions}>
          <PlainTable
            label={t.contributions}
            rows={paid}
            columns={[
              { label: t.item, render: (row) => row.name },
              {
                label: t.itemBase,
                isNumber: true,
                isMinor: true,
                render: (row) => withThousands(row.base),
              },
              { label: t.own, isNumber: true, render: (row) => withThousands(row.own) },
              { label: t.employer, isNumber: true, render: (row) => withThousands(row.employer) },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
