import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { withSign } from '@/lib/common/money';
import type { Read } from '@/lib/contract/call';
import { nameOfCategory } from '@/lib/contract/claim-rules';
import {
  deleteCategory,
  getClaimSettings,
  listCategories,
  type category,
} from '@/lib/contract/claim-settings';
import { settingsMessages } from './messages';

const CategoryDialog = onDemand(async () => (await import('./category-dialog')).CategoryDialog);
const SettingsDialog = onDemand(async () => (await import('./settings-dialog')).SettingsDialog);

type Row = Read<typeof category>;

export function Categories(): ReactNode {
  const [t, { locale }] = [useMessages(settingsMessages), useLocale()];
  const [isSetting, setSetting] = useState(false);
  const list = useList(listCategories, { defaultLimit: 50 });
  const settings = useCall(getClaimSettings, {}).data;
  const ranks = settings?.ranks ?? [];
  const nameOf = (row: Row): string => nameOfCategory(row)[locale];
  const editing = useEditing<Row>({
    remove: deleteCategory,
    refresh: [listCategories],
    nameOf,
    addLabel: t.add,
  });
  const wordException = ({ rankId, city, limit }: Row['exceptions'][number]): string =>
    [ranks.find(({ id }) => id === rankId)?.name, city, withSign(limit)].filter(Boolean).join(' ');
  const actions = (
    <>
      <Button onClick={() => setSetting(true)}>{t.more}</Button>
      {editing.addButton}
    </>
  );
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        actions={actions}
        rowActions={editing.rowActions}
        onOpen={editing.open}
        columns={[
          { key: 'name', label: t.name, width: 140, render: nameOf },
          {
            key: 'limit',
            label: t.limit,
            width: 160,
            render: ({ limit, unit }) => (limit ? `${withSign(limit)} / ${t[unit]}` : t.noLimit),
          },
          {
            key: 'exceptions',
            label: t.exceptions,
            width: 200,
            grow: 1,
            muted: true,
            render: ({ exceptions }) => exceptions.map(wordException).join('; '),
          },
          {
            key: 'isStrict',
            label: t.whenOver,
            width: 130,
            render: (row) =>
              row.limit || row.exceptions.length > 0 ? (row.isStrict ? t.refused : t.marked) : '',
          },
          {
            key: 'needsInvoice',
            label: t.invoice,
            width: 95,
            render: (row) => (row.needsInvoice ? t.needed : t.optional),
          },
          {
            key: 'isOn',
            label: t.state,
            width: 95,
            render: ({ isOn }) => (
              <Tag tone={isOn ? 'success' : 'info'}>{isOn ? t.isOn : t.isOff}</Tag>
            ),
          },
        ]}
      />
      {editing.dialog && <CategoryDialog {...editing.dialog} ranks={ranks} />}
      {isSetting && settings && (
        <SettingsDialog settings={settings} onClose={() => setSetting(false)} />
      )}
    </>
  );
}
