import SearchOff from '@mui/icons-material/SearchOff';
import Box from '@mui/material/Box';
import OutlinedInput from '@mui/material/OutlinedInput';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { PlainTable, type TableColumn } from '@/components/ui/plain-table';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { listMenuEntries, updateMenuEntry } from '@/lib/contract/menu-entries';
import { holdsWords, rowsOf, type Entry, type Row } from './entries';
import { EntryActions, EntryName, type Editing } from './entry-cells';
import { menuMessages } from './messages';

const EntryDialog = onDemand(async () => (await import('./entry-dialog')).EntryDialog);

const ADDRESS = {
  maxWidth: 300,
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  color: 'text.secondary',
};

function EntryTable(props: {
  all: Entry[];
  words: string;
  onEdit?: (editing: Editing) => void;
}): ReactNode {
  const { all, words, onEdit } = props;
  const t = useMessages(menuMessages);
  const ui = useMessages(uiMessages);
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const isOpen = ({ id, type }: Entry): boolean =>
    words !== '' || (opened[id] ?? type === 'directory');
  const setOpen = (id: string, open: boolean): void => setOpened({ ...opened, [id]: open });
  const rows = rowsOf(all, isOpen).filter((row) => holdsWords(all, row, words));
  if (rows.length === 0) return <EmptyState icon={<SearchOff />} title={ui.noMatches} />;

  const columns: TableColumn<Row>[] = [
    {
      label: t.name,
      render: (row) => (
        <EntryName
          all={all}
          row={row}
          isOpen={isOpen(row)}
          onToggle={() => setOpen(row.id, !isOpen(row))}
        />
      ),
    },
    { label: t.type, isMinor: true, render: (row) => t[row.type] },
    {
      label: t.opens,
      isMinor: true,
      render: (row) => <Box sx={ADDRESS}>{row.address || row.permission}</Box>,
    },
  ];
  if (onEdit) {
    const edit = (editing: Editing): void => {
      if (editing.parent) setOpen(editing.parent.id, true);
      onEdit(editing);
    };
    columns.push({
      label: ui.actions,
      render: (row) => <EntryActions all={all} entry={row} onEdit={edit} />,
    });
  }
  return <PlainTable label={t.title} rows={rows} columns={columns} keyOf={({ id }) => id} />;
}

export function MenuList(): ReactNode {
  const t = useMessages(menuMessages);
  const entries = useCall(listMenuEntries, {}, { withPage: true });
  const mayEdit = useMayCall()(updateMenuEntry);
  const [search, setSearch] = useState('');
  const [editing, setEditing] = useState<Editing>();
  return (
    <Box
      sx={{ flex: 1, display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, py: 2 }}
    >
      <PageHeader
        title={t.title}
        actions={mayEdit && <AddButton onClick={() => setEditing({})}>{t.add}</AddButton>}
      />
      <OutlinedInput
        type="search"
        placeholder={t.search}
        inputProps={{ 'aria-label': t.search }}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        sx={{ maxWidth: { sm: 280 } }}
      />
      <Loaded query={entries}>
        {({ list }) => (
          <>
            <EntryTable
              all={list}
              words={search.trim().toLowerCase()}
              onEdit={mayEdit ? setEditing : undefined}
            />
            {editing && (
              <EntryDialog all={list} {...editing} onClose={() => setEditing(undefined)} />
            )}
          </>
        )}
      </Loaded>
    </Box>
  );
}
