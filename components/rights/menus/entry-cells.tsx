import ArrowDownward from '@mui/icons-material/ArrowDownward';
import ArrowUpward from '@mui/icons-material/ArrowUpward';
import ChevronRight from '@mui/icons-material/ChevronRight';
import ExpandMore from '@mui/icons-material/ExpandMore';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import type { ReactNode } from 'react';
import { MenuIcon } from '@/components/shell/menu-icon';
import { useConfirm } from '@/components/ui/confirm';
import { RowActions } from '@/components/ui/list/cell';
import type { RowAction } from '@/components/ui/list/types';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Tag } from '@/components/ui/tag';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { deleteMenuEntry, moveMenuEntry } from '@/lib/contract/menu-entries';
import { useRefreshRights, useSaved } from '../use-saved';
import { under, type Entry, type Row } from './entries';
import { menuMessages } from './messages';

/** An entry to change, or else where to add one. */
export interface Editing {
  entry?: Entry;
  parent?: Entry;
}

const LINE = { display: 'flex', alignItems: 'center', gap: 0.75 };

export function EntryName(props: {
  all: Entry[];
  row: Row;
  isOpen: boolean;
  onToggle: () => void;
}): ReactNode {
  const { all, row, isOpen, onToggle } = props;
  const t = useMessages(menuMessages);
  return (
    <Box
      sx={{
        ...LINE,
        pl: { xs: row.depth, sm: row.depth * 2.5 },
        whiteSpace: { xs: 'normal', sm: 'nowrap' },
        '& > svg': { fontSize: 16, color: 'text.secondary' },
      }}
    >
      <IconButton
        size="small"
        aria-label={(isOpen ? t.fold : t.unfold)(row.label)}
        aria-expanded={isOpen}
        onClick={onToggle}
        sx={{ visibility: under(all, row.id).length > 0 ? undefined : 'hidden' }}
      >
        {isOpen ? <ExpandMore fontSize="small" /> : <ChevronRight fontSize="small" />}
      </IconButton>
      {row.type !== 'button' && <MenuIcon name={row.icon} />}
      <Box sx={{ ...LINE, flexWrap: { xs: 'wrap', sm: 'nowrap' }, rowGap: 0 }}>
        <span style={{ fontWeight: row.type === 'directory' ? 600 : undefined }}>{row.label}</span>
        {!row.isBuiltIn && <Tag tone="primary">{t.own}</Tag>}
        {row.forEveryone && <Tag tone="success">{t.everyone}</Tag>}
        {row.hidden && <Tag tone="warning">{t.hidden}</Tag>}
        {row.variant !== 'both' && <Tag>{t[row.variant]}</Tag>}
      </Box>
    </Box>
  );
}

export function EntryActions(props: {
  all: Entry[];
  entry: Entry;
  onEdit: (editing: Editing) => void;
}): ReactNode {
  const { all, entry, onEdit } = props;
  const { id, label } = entry;
  const t = useMessages(menuMessages);
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const saved = useSaved();
  const refresh = useRefreshRights();
  const move = useAction((direction: 'up' | 'down') =>
    api(moveMenuEntry, { id, direction }).finally(refresh),
  );
  const remove = useAction(async () => {
    const question = { title: t.removeTitle(label), detail: t.removeDetail, action: t.remove };
    if (await confirm({ ...question, danger: true }))
      await saved(api(deleteMenuEntry, { id }), t.removed);
  });

  const siblings = under(all, entry.parentId);
  const actions: RowAction[] = [{ label: ui.edit, run: () => onEdit({ entry }) }];
  if (entry.type !== 'button')
    actions.push({ label: t.addBelow, run: () => onEdit({ parent: entry }) });
  if (!entry.isBuiltIn) actions.push({ label: t.remove, run: remove.run, danger: true });
  return (
    // A phone has no room for the arrows; there, the order is set in the entry's form.
    <Box sx={{ ...LINE, '& > button': { display: { xs: 'none', sm: 'inline-flex' } } }}>
      <IconButton
        size="small"
        aria-label={t.up(label)}
        disabled={siblings[0]?.id === id}
        onClick={() => move.run('up')}
      >
        <ArrowUpward fontSize="small" />
      </IconButton>
      <IconButton
        size="small"
        aria-label={t.down(label)}
        disabled={siblings.at(-1)?.id === id}
        onClick={() => move.run('down')}
        sx={{ mr: 1 }}
      >
        <ArrowDownward fontSize="small" />
      </IconButton>
      <RowActions actions={actions} />
    </Box>
  );
}
