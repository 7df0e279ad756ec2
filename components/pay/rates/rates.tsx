import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { decimalOf, scaled, withThousands } from '@/lib/common/decimals';
import { sumOf } from '@/lib/common/money';
import {
  deleteCityProfile,
  deleteTaxTable,
  listCityProfiles,
  listCurrentCities,
  listTaxTables,
  previewTax,
} from '@/lib/contract/pay-rates';
import type { Profile, Table } from './dialogs';
import { rateMessages } from './messages';

const ProfileDialog = onDemand(async () => (await import('./dialogs')).ProfileDialog);
const TableDialog = onDemand(async () => (await import('./dialogs')).TableDialog);

const short = (decimal: string): string => withThousands(decimalOf(scaled(decimal)));

const rateOf = ({ shares }: Profile, side: 'own' | 'employer'): string =>
  `${short(sumOf(Object.values(shares).map((share) => share[side])))}%`;

function Profiles({ banner }: { banner: ReactNode }): ReactNode {
  const [t, list] = [useMessages(rateMessages), useList(listCityProfiles)];
  const editing = useEditing<Profile>({
    remove: deleteCityProfile,
    refresh: [listCityProfiles, listCurrentCities],
    nameOf: ({ city, month }) => `${city} ${month}`,
    addLabel: t.addCity,
  });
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
          { key: 'city', label: t.city, width: 100, grow: 1 },
          { key: 'month', label: t.month, width: 110 },
          {
            key: 'insuranceFloor',
            label: t.insuranceBase,
            width: 150,
            render: (row) => `${short(row.insuranceFloor)} – ${short(row.insuranceCap)}`,
          },
          {
            key: 'fundFloor',
            label: t.fundBase,
            width: 150,
            render: (row) => `${short(row.fundFloor)} – ${short(row.fundCap)}`,
          },
          { key: 'own', label: t.ownTotal, width: 110, render: (row) => rateOf(row, 'own') },
          {
            key: 'employer',
            label: t.employerTotal,
            width: 110,
            render: (row) => rateOf(row, 'employer'),
          },
          {
            key: 'isConfirmed',
            label: t.state,
            width: 150,
            render: (row) =>
              row.isConfirmed ? (
                <Tag tone="success">{t.confirmed}</Tag>
              ) : (
                <Tag tone="warning">{t.unconfirmed}</Tag>
              ),
          },
        ]}
      />
      {editing.dialog && <ProfileDialog {...editing.dialog} model={list.result.data?.list[0]} />}
    </>
  );
}

function Tables({ banner }: { banner: ReactNode }): ReactNode {
  const [t, list] = [useMessages(rateMessages), useList(listTaxTables)];
  const editing = useEditing<Table>({
    remove: deleteTaxTable,
    refresh: [listTaxTables, previewTax],
    nameOf: ({ year }) => year,
    addLabel: t.addTable,
  });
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
          { key: 'year', label: t.year, width: 110 },
          {
            key: 'allowance',
            label: t.allowance,
            width: 200,
            render: (row) => short(row.allowance),
          },
          {
            key: 'bands',
            label: t.bands,
            width: 260,
            grow: 1,
            render: (row) => row.bands.map(({ rate }) => `${rate}%`).join(' · '),
          },
          {
            key: 'allowsBonusApart',
            label: t.bonus,
            width: 170,
            render: (row) => (row.allowsBonusApart ? t.apart : t.merged),
          },
        ]}
      />
      {editing.dialog && <TableDialog {...editing.dialog} model={list.result.data?.list[0]} />}
    </>
  );
}

export function Rates(): ReactNode {
  const [t, { query }] = [useMessages(rateMessages), useRoute()];
  const view = query.get('view') === 'tables' ? 'tables' : 'cities';
  const banner = (
    <ListTabs
      value={view}
      views={(['cities', 'tables'] as const).map((value) => ({ value, label: t[value] }))}
    />
  );
  return view === 'tables' ? <Tables banner={banner} /> : <Profiles banner={banner} />;
}
