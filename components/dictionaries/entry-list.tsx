import SearchOff from '@mui/icons-material/SearchOff';
import Link from '@mui/material/Link';
import { useEffect, type ReactNode } from 'react';
import { EntryTag } from '@/components/ui/dictionary';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList, type List } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { OnOffTag, useOnOffOptions } from '@/components/ui/on-off';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { isOffered } from '@/lib/client/availability';
import { fileHref } from '@/lib/client/download';
import { getDictionary } from '@/lib/contract/dictionaries';
import {
  deleteDictEntry,
  listDictEntriesWithFiles,
  listDictTypes,
} from '@/lib/contract/dictionary-editing';
import type { Entry } from './entry-dialog';
import { dictionaryMessages } from './messages';

const EntryDialog = onDemand(async () => (await import('./entry-dialog')).EntryDialog);

function Files({ storageList }: Entry): ReactNode {
  return storageList.map(({ storageId, storageUrl, storageName }) => (
    <Link key={storageId} href={fileHref(storageUrl)} download sx={{ mr: 1 }}>
      {storageName}
    </Link>
  ));
}

/** Without a `dictType`, those of every type. */
function Entries({ dictType, name }: { dictType?: string; name: string }): ReactNode {
  const t = useMessages(dictionaryMessages);
  const { setTitle } = useRoute();
  useEffect(() => setTitle(name), [name, setTitle]);
  const list = useList(listDictEntriesWithFiles, {
    request: ({ page, limit }) => ({ page, limit, dictType }),
    filters: [
      ...(dictType ? [] : [{ kind: 'text', name: 'dictType', label: t.type } as const]),
      { kind: 'search', name: 'dictLabel', label: t.searchEntries },
      { kind: 'select', name: 'status', label: t.status, options: useOnOffOptions() },
    ],
  });
  const editing = useEditing<Entry>({
    remove: deleteDictEntry,
    refresh: [listDictEntriesWithFiles, getDictionary, listDictTypes],
    nameOf: (row) => row.dictLabel,
    isRemovable: (row) => !row.isBuiltIn,
  });
  return (
    <>
      <ListPage
        title={name}
        summary={dictType}
        list={list as List<Entry>}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
          ...(dictType ? [] : [{ key: 'dictType', label: t.type, width: 160, muted: true }]),
          {
            key: 'dictLabel',
            label: t.label,
            width: 140,
            grow: 1,
            render: (row) => <EntryTag {...row} />,
          },
          { key: 'dictLabelEn', label: t.labelEn, width: 140, grow: 1, bundledOnly: true },
          { key: 'dictValue', label: t.value, width: 120, muted: true },
          {
            key: 'storageList',
            label: t.files,
            width: 120,
            grow: 1,
            render: (row) => <Files {...row} />,
          },
          { key: 'remark', label: t.remark, width: 140, optional: true },
          { key: 'dictSort', label: t.sort, width: 80, muted: true },
          { key: 'status', label: t.status, width: 80, render: (row) => <OnOffTag {...row} /> },
        ]}
      />
      {editing.dialog && <EntryDialog {...editing.dialog} dictType={dictType} />}
    </>
  );
}

export function AllEntries(): ReactNode {
  return <Entries name={useMessages(dictionaryMessages).entries} />;
}

/** `{id}` is a type's id, or the type itself, which is all that an existing server can be asked by. */
export function EntryList(): ReactNode {
  const t = useMessages(dictionaryMessages);
  const { locale } = useLocale();
  const id = useRouteParam('id');
  const isId = /^\d+$/.test(id) && isOffered(listDictTypes);
  const types = useCall(listDictTypes, { id }, { quiet: true, enabled: isId });
  if (!isId) return <Entries dictType={/^\d+$/.test(id) ? undefined : id} name={t.entries} />;
  return (
    <Loaded query={types}>
      {({ list: [type] }) =>
        type ? (
          <Entries
            dictType={type.dictType}
            name={(locale === 'en' && type.dictNameEn) || type.dictName}
          />
        ) : (
          <EmptyState icon={<SearchOff />} title={t.missing} />
        )
      }
    </Loaded>
  );
}
