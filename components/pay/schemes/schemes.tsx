import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate, useRoute } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import {
  deletePayItem,
  deleteScheme,
  listPayItems,
  listSchemes,
  listSchemeUsers,
  MOST_ITEMS,
  type payItem,
  type scheme,
} from '@/lib/contract/pay-schemes';
import { LINE_TYPE_NAMES, schemeUsersPath } from '@/lib/contract/pay-words';
import { rateMessages } from '../rates/messages';
import { schemeMessages, SOURCE_WORDS } from './messages';

const ItemDialog = onDemand(async () => (await import('./item-dialog')).ItemDialog);
const SchemeDialog = onDemand(async () => (await import('./scheme-dialog')).SchemeDialog);

function SchemeList({ banner }: { banner: ReactNode }): ReactNode {
  const [t, navigate, mayCall] = [useMessages(schemeMessages), useNavigate(), useMayCall()];
  const list = useList(listSchemes);
  const items = useCall(listPayItems, { limit: MOST_ITEMS }, { withPage: true }).data?.list;
  const editing = useEditing<Read<typeof scheme>>({
    remove: deleteScheme,
    refresh: [listSchemes],
    nameOf: ({ name }) => name,
    addLabel: t.addScheme,
  });
  const toMembers = ({ id }: { id: string }): void => navigate(schemeUsersPath(id));
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        banner={banner}
        actions={editing.addButton}
        onOpen={editing.rowActions && editing.open}
        rowActions={withActions(editing, 70, (row) =>
          mayCall(listSchemeUsers) ? [{ label: t.members, run: () => toMembers(row) }] : [],
        )}
        columns={[
          { key: 'name', label: t.name, width: 160 },
          { key: 'basis', label: t.basis, width: 200, render: (row) => t[row.basis] },
          {
            key: 'lines',
            label: t.lines,
            width: 220,
            grow: 1,
            render: ({ lines }) =>
              lines.map(({ itemId }) => items?.find(({ id }) => id === itemId)?.label).join(' · '),
          },
          { key: 'sickPercent', label: t.sickPercent, width: 130, isNumber: true },
          { key: 'people', label: t.people, width: 90, isNumber: true },
        ]}
      />
      {editing.dialog && items && (
        <SchemeDialog {...editing.dialog} items={items} model={list.result.data?.list[0]} />
      )}
    </>
  );
}

function ItemList({ banner }: { banner: ReactNode }): ReactNode {
  const [t, rates, { locale }] = [
    useMessages(schemeMessages),
    useMessages(rateMessages),
    useLocale(),
  ];
  const list = useList(listPayItems, { defaultLimit: 50 });
  const editing = useEditing<Read<typeof payItem>>({
    remove: deletePayItem,
    refresh: [listPayItems, listSchemes],
    nameOf: ({ label }) => label,
    isRemovable: ({ key }) => !key,
    addLabel: t.addItem,
  });
  const rulesOf = ({ type, isTaxable, isProrated, isAveraged }: Read<typeof payItem>): string =>
    [
      isTaxable && { earning: t.taxed, deduction: t.beforeTax }[type as string],
      isProrated && t.prorated,
      isAveraged && type === 'earning' && t.averaged,
    ]
      .filter(Boolean)
      .join(' · ');
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        banner={banner}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        onOpen={editing.rowActions && editing.open}
        columns={[
          { key: 'label', label: t.name, width: 200 },
          {
            key: 'type',
            label: t.type,
            width: 130,
            render: (row) => LINE_TYPE_NAMES[row.type][locale],
          },
          {
            key: 'source',
            label: t.source,
            width: 170,
            render: (row) => t[SOURCE_WORDS[row.source]],
          },
          { key: 'rules', label: t.rules, width: 220, grow: 1, render: rulesOf },
          {
            key: 'rounding',
            label: t.rounding,
            width: 160,
            muted: true,
            render: (row) => rates[row.rounding],
          },
        ]}
      />
      {editing.dialog && <ItemDialog {...editing.dialog} />}
    </>
  );
}

export function Schemes(): ReactNode {
  const [t, { query }] = [useMessages(schemeMessages), useRoute()];
  const view = query.get('view') === 'items' ? 'items' : 'schemes';
  const banner = (
    <ListTabs
      value={view}
      views={(['schemes', 'items'] as const).map((value) => ({ value, label: t[value] }))}
    />
  );
  return view === 'items' ? <ItemList banner={banner} /> : <SchemeList banner={banner} />;
}
