import type { Column } from '@/components/ui/list/types';
import { withThousands } from '@/lib/common/decimals';
import type { Locale } from '@/lib/common/locale';
import { TOTAL_NAMES, type Totals } from '@/lib/contract/pay-words';

/** Makes a list's columns for the totals of a slip or a run. */
export const totalColumn =
  <Row>(locale: Locale, totalsOf: (row: Row) => Totals | undefined) =>
  (key: keyof Totals, more?: Partial<Column<Row>>): Column<Row> => ({
    key,
    label: TOTAL_NAMES[key][locale],
    width: key === 'contributions' ? 140 : 120,
    isNumber: true,
    render: (row) => withThousands(totalsOf(row)?.[key] ?? ''),
    ...more,
  });
