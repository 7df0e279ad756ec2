import type { ReactNode } from 'react';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { deleteDictType, listDictTypes } from '@/lib/contract/dictionary-editing';
import { dictionaryMessages } from './messages';
import type { DictType } from './type-dialog';

const TypeDialog = onDemand(async () => (await import('./type-dialog')).TypeDialog);

export function TypeList(): ReactNode {
  const t = useMessages(dictionaryMessages);
  const navigate = useNavigate();
  const list = useList(listDictTypes, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const editing = useEditing<DictType>({
    remove: deleteDictType,
    refresh: [listDictTypes],
    nameOf: (row) => row.dictName,
    isRemovable: (row) => !row.isBuiltIn,
  });
  const openEntries = ({ id }: DictType): void => navigate(`/system/dict-data/index/${id}`);
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        onOpen={openEntries}
        actions={editing.addButton}
        rowActions={withActions(editing, 70, (row) => [
          { label: t.entries, run: () => openEntries(row) },
        ])}
        columns={[
          {
            key: 'dictName',
            label: t.name,
            width: 170,
            grow: 1,
            render: (row) => (
              <>
                {row.dictName} {row.isBuiltIn && <Tag>{t.builtIn}</Tag>}
              </>
            ),
          },
          { key: 'dictNameEn', label: t.nameEn, width: 160, grow: 1 },
          { key: 'dictType', label: t.type, width: 190, grow: 1, muted: true },
          { key: 'entries', label: t.entries, width: 90 },
        ]}
      />
      {editing.dialog && <TypeDialog {...editing.dialog} />}
    </>
  );
}
