import type { ReactNode } from 'react';
import type * as z from 'zod';
import { useLogList } from '@/components/logs/public';
import { Chart } from '@/components/ui/chart/chart';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import type { List } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import type { Read } from '@/lib/contract/call';
import { countClicks, type clickCount, type clickGrouping } from '@/lib/contract/menu-clicks';
import type { ClickPage } from './click-records';
import { clickMessages } from './messages';

type Grouping = z.output<typeof clickGrouping>;
type Count = Read<typeof clickCount> & { id: string };

const NAMED_BY = {
  menu: ['menuName', 'sysName'],
  system: ['sysName'],
  user: ['userName'],
  day: ['day'],
} as const;

const MOST_BARS = 10;

function CountChart({ rows, groupBy }: { rows: Count[]; groupBy: Grouping }): ReactNode {
  const t = useMessages(clickMessages);
  const isByDay = groupBy === 'day';
  const drawn = isByDay ? [...rows].reverse() : rows.slice(0, MOST_BARS);
  const names = drawn.map((row) => row[NAMED_BY[groupBy][0]]);
  return (
    <div translate="no">
      <Chart
        kind="bars"
        label={t.count}
        height={170}
        // Bars of the same name would be drawn on top of each other.
        categories={names.map((name, at) =>
          names.indexOf(name) < at ? `${name} (${at + 1})` : name,
        )}
        series={[{ label: t.count, values: drawn.map(({ count }) => count), tone: 'primary' }]}
      />
    </div>
  );
}

export function ClickCounts({ page, groupBy }: { page: ClickPage; groupBy: Grouping }): ReactNode {
  const t = useMessages(clickMessages);
  const counts = useLogList(countClicks, t.search, [], { groupBy });
  const { data } = counts.result;
  // A count is not a record, so it has no id of its own.
  const rows = data?.list.map((row, at) => ({ ...row, id: String(at) })) ?? [];
  const result = {
    ...counts.result,
    data: data && { ...data, list: rows },
  } as List<Count>['result'];

  const columns: Column<Count>[] = [
    ...NAMED_BY[groupBy].map((key) => ({ key, label: t[key], width: 140, grow: 1 })),
    { key: 'count', label: t.count, width: 110 },
    ...(groupBy === 'user'
      ? []
      : [{ key: 'userCount', label: t.userCount, width: 110, bundledOnly: true }]),
    { key: 'lastTime', label: t.lastTime, width: 170, muted: true, bundledOnly: true },
  ];
  return (
    <ListPage
      {...page}
      list={{ ...counts, result }}
      columns={columns}
      banner={
        <>
          {page.banner}
          {rows.length > 0 && <CountChart rows={rows} groupBy={groupBy} />}
        </>
      }
    />
  );
}
