import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMayCall, useUser } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { useList, type ListOptions } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useNavigate, useRoute } from '@/components/ui/route';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { sumOf, withSign } from '@/lib/common/money';
import { createBatches, MOST_IN_A_BATCH } from '@/lib/contract/claim-payments';
import { nameOfCategory } from '@/lib/contract/claim-rules';
import { listCategories, MOST_CATEGORIES } from '@/lib/contract/claim-settings';
import { claimPathOf, exportClaims, listClaims } from '@/lib/contract/claims';
import { claimMessages } from '../messages';
import { POLL_MS, useColumns, useRefreshClaims, useStateOptions, type Row } from '../parts';
import type { Frame } from './frame';
import { deskMessages } from './messages';

interface ClaimListProps {
  frame: Frame;
  view: 'pay' | 'advances' | 'all';
  entities: { id: string; name: string }[];
}

const COLUMNS: Record<ClaimListProps['view'], (keyof Row)[]> = {
  pay: ['title', 'userName', 'entityName', 'payable', 'state', 'remark', 'number'],
  advances: ['title', 'userName', 'amount', 'outstanding', 'paidOn', 'dueDate', 'number'],
  all: [
    'title',
    'type',
    'userName',
    'amount',
    'payable',
    'state',
    'createDate',
    'paidOn',
    'number',
  ],
};

function BatchButton({ label, find }: { label: string; find: () => Promise<Row[]> }): ReactNode {
  const [t, user, confirm] = [useMessages(deskMessages), useUser(), useConfirm()];
  const [{ setQuery }, refresh] = [useRoute(), useRefreshClaims()];
  const make = useAction(async () => {
    const found = await find();
    const rows = found.filter(({ userId, lacksAccount }) => userId !== user.id && !lacksAccount);
    const leftOut = rows.length < found.length ? t.leftOut(found.length - rows.length) : '';
    if (rows.length === 0) return showMessage('warning', leftOut || t.nothingToPay);
    const title = t.batchTitle(rows.length, withSign(sumOf(rows.map(({ payable }) => payable))));
    if (!(await confirm({ title, detail: `${t.batchDetail} ${leftOut}`, action: t.makeBatch })))
      return;
    const { ids } = await api(createBatches, { ids: rows.map(({ id }) => id) }).finally(
      () => void refresh(),
    );
    setQuery({ view: 'batches', page: undefined, batch: ids.length === 1 ? ids[0] : undefined });
  });
  return (
    <Button variant="contained" color="primary" loading={make.isRunning} onClick={() => make.run()}>
      {label}
    </Button>
  );
}

function useFilters({ view, entities }: ClaimListProps): ListOptions<typeof listClaims>['filters'] {
  const [t, own, { locale }] = [useMessages(claimMessages), useMessages(deskMessages), useLocale()];
  const states = useStateOptions();
  const categories = useCall(
    listCategories,
    { limit: MOST_CATEGORIES },
    { enabled: view === 'all' },
  );
  const always: ReturnType<typeof useFilters> = [
    { kind: 'search', name: 'keyword', label: t.search },
    {
      kind: 'select',
      name: 'entityId',
      label: t.entity,
      options: entities.map(({ id, name }) => ({ value: id, label: name })),
    },
  ];
  if (view !== 'all') return always;
  const options = (categories.data?.list ?? []).map((one) => ({
    value: one.id,
    label: nameOfCategory(one)[locale],
  }));
  return [
    ...always,
    { kind: 'select', name: 'categoryId', label: t.category, options },
    { kind: 'select', name: 'state', label: t.state, options: states },
    { kind: 'period', label: own.period, more: true },
    {
      kind: 'select',
      name: 'dateOf',
      label: own.dateOf,
      anyLabel: t.submitted,
      options: [{ value: 'paid', label: t.paidOn }],
      more: true,
    },
  ];
}

export function ClaimList(props: ClaimListProps): ReactNode {
  const { frame, view } = props;
  const [t, navigate, mayCall] = [useMessages(deskMessages), useNavigate(), useMayCall()];
  const list = useList(listClaims, {
    pollMs: POLL_MS,
    request: ({ page, limit }) => ({ view, page, limit }),
    filters: useFilters(props),
  });
  const mayBatch = view === 'pay' && mayCall(createBatches) && Boolean(list.result.data?.total);
  const findAll = async (): Promise<Row[]> =>
    (await api(listClaims, { ...list.request, page: 1, limit: MOST_IN_A_BATCH })).list;
  const batchButton = (rows: Row[]): ReactNode =>
    rows.length > 0 ? (
      <BatchButton label={t.makeBatch} find={() => Promise.resolve(rows)} />
    ) : (
      <BatchButton label={t.payAll} find={findAll} />
    );
  const none = { pay: t.nothingToPay, advances: t.noAdvances, all: t.noClaims };
  return (
    <ListPage
      {...frame}
      list={list}
      exportCall={view === 'all' ? exportClaims : undefined}
      toolbarActions={mayBatch ? batchButton : undefined}
      empty={{ icon: <ReceiptLongOutlined />, title: none[view] }}
      onOpen={({ id }) => navigate(claimPathOf(id))}
      columns={useColumns(...COLUMNS[view])}
    />
  );
}
