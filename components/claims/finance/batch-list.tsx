import AccountBalanceOutlined from '@mui/icons-material/AccountBalanceOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { listBatches } from '@/lib/contract/claim-payments';
import { claimMessages } from '../messages';
import { Money, POLL_MS } from '../parts';
import { BatchSheet, BatchTag } from './batch-sheet';
import type { Frame } from './frame';
import { deskMessages } from './messages';

export function BatchList({ frame }: { frame: Frame }): ReactNode {
  const [t, own, { query, setQuery }] = [
    useMessages(claimMessages),
    useMessages(deskMessages),
    useRoute(),
  ];
  const list = useList(listBatches, { pollMs: POLL_MS });
  const openId = query.get('batch');
  return (
    <>
      <ListPage
        {...frame}
        list={list}
        empty={{
          icon: <AccountBalanceOutlined />,
          title: own.noBatches,
          detail: own.noBatchesDetail,
        }}
        onOpen={({ id }) => setQuery({ batch: id })}
        columns={[
          { key: 'number', label: own.batch, width: 110 },
          { key: 'entityName', label: t.entity, width: 180, grow: 1 },
          {
            key: 'count',
            label: own.count,
            width: 130,
            render: ({ count, failed }) => (failed ? own.failedOf(count, failed) : count),
          },
          {
            key: 'total',
            label: t.total,
            width: 130,
            render: ({ total }) => <Money amount={total} />,
          },
          { key: 'state', label: t.state, width: 110, render: (row) => <BatchTag {...row} /> },
          { key: 'makerName', label: own.maker, width: 100, muted: true },
          {
            key: 'createDate',
            label: own.made,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createDate} />,
          },
          { key: 'paidOn', label: t.paidOn, width: 110, muted: true },
        ]}
      />
      {openId && (
        <BatchSheet key={openId} id={openId} onClose={() => setQuery({ batch: undefined })} />
      )}
    </>
  );
}
