import ShoppingCartOutlined from '@mui/icons-material/ShoppingCartOutlined';
import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { DictionaryTag, useDictionaryOptions } from '@/components/ui/dictionary';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useLinkTo, useNavigate, useRoute } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { withSign } from '@/lib/common/money';
import type { Read } from '@/lib/contract/call';
import {
  exportPurchases,
  listPurchases,
  NEW_PURCHASE_PATH,
  orderPurchase,
  PURCHASE_CATEGORY,
  PURCHASE_STATES,
  purchasePath,
  STATE_NAMES,
  type purchaseRow,
} from '@/lib/contract/purchase';
import { purchaseMessages } from './messages';
import { StateTag } from './state-tag';

const VIEWS = ['all', 'mine'] as const;

function useColumns(isOwn: boolean): Column<Read<typeof purchaseRow>>[] {
  const t = useMessages(purchaseMessages);
  return [
    { key: 'title', label: t.title, width: 160, grow: 2 },
    { key: 'number', label: t.number, width: 100, muted: true },
    ...(isOwn ? [] : [{ key: 'userName', label: t.applicant, width: 100 }]),
    {
      key: 'category',
      label: t.category,
      width: 130,
      optional: !isOwn,
      render: ({ category }) => <DictionaryTag type={PURCHASE_CATEGORY} value={category} />,
    },
    { key: 'total', label: t.asked, width: 120, render: ({ total }) => withSign(total) },
    { key: 'cost', label: t.cost, width: 120, render: ({ cost }) => cost && withSign(cost) },
    { key: 'supplier', label: t.supplier, width: 120, grow: 1 },
    { key: 'state', label: t.state, width: 125, render: ({ state }) => <StateTag state={state} /> },
    { key: 'claimNumber', label: t.theClaim, width: 100, muted: true, optional: true },
    {
      key: 'createDate',
      label: t.submitted,
      width: 110,
      muted: true,
      render: ({ createDate }) => <Time value={createDate} />,
    },
  ];
}

export function PurchaseList(): ReactNode {
  const t = useMessages(purchaseMessages);
  const [{ locale }, { query }] = [useLocale(), useRoute()];
  const [linkTo, navigate] = [useLinkTo(), useNavigate()];
  const isBuyer = useMayCall()(orderPurchase);
  const view = isBuyer && query.get('view') !== 'mine' ? 'all' : 'mine';
  const list = useList(listPurchases, {
    request: ({ page, limit }) => ({ view, page, limit }) as const,
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'state',
        label: t.state,
        options: PURCHASE_STATES.map((value) => ({ value, label: STATE_NAMES[value][locale] })),
      },
      {
        kind: 'select',
        name: 'category',
        label: t.category,
        options: useDictionaryOptions(PURCHASE_CATEGORY),
      },
      { kind: 'period', label: t.submitted, more: true },
    ],
  });
  const tabs = <ListTabs value={view} views={VIEWS.map((value) => ({ value, label: t[value] }))} />;
  return (
    <ListPage
      title={t.purchases}
      list={list}
      columns={useColumns(view === 'mine')}
      banner={isBuyer && tabs}
      exportCall={exportPurchases}
      empty={{ icon: <ShoppingCartOutlined />, title: t.none }}
      onOpen={({ id }) => navigate(purchasePath(id))}
      actions={<AddButton {...linkTo(NEW_PURCHASE_PATH)}>{t.add}</AddButton>}
    />
  );
}
