import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import type { ReplyOf } from '@/lib/contract/call';
import { listMySlips } from '@/lib/contract/pay-slips';
import { RUN_KIND_NAMES } from '@/lib/contract/pay-words';
import { totalColumn } from '../total-column';
import { slipMessages } from './messages';
import { useSlip } from './use-slip';

type Row = ReplyOf<typeof listMySlips>['list'][number];

export function MySlips(): ReactNode {
  const [t, { locale }] = [useMessages(slipMessages), useLocale()];
  const [list, slip] = [useList(listMySlips), useSlip()];
  const total = totalColumn<Row>(locale, (row) => row);
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        onOpen={({ id }) => slip.open(id)}
        empty={{ icon: <ReceiptLongOutlined />, title: t.none, detail: t.noneDetail }}
        columns={[
          { key: 'month', label: t.month, width: 110 },
          {
            key: 'kind',
            label: t.kind,
            width: 140,
            render: (row) => RUN_KIND_NAMES[row.kind][locale],
          },
          { key: 'payDate', label: t.payDate, width: 120, grow: 1, muted: true },
          total('gross'),
          total('contributions'),
          total('tax'),
          total('otherDeductions', { width: 140 }),
          total('net'),
        ]}
      />
      {slip.sheet}
    </>
  );
}
