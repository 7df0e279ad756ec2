import ChevronRight from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ListItemButton from '@mui/material/ListItemButton';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useAction, useCall } from '@/components/ui/use-call';
import { listFolder, listSharedWithMe, listSpaces } from '@/lib/contract/disk';
import { ItemIcon } from './item-icon';
import { PAGE_SIZE, type Crumb, type Item } from './items';
import { diskMessages } from './messages';
import { Pages } from './pages';
import { Trail } from './trail';

interface MoveDialogProps {
  items: Item[];
  onMove: (folder: Crumb) => Promise<void>;
  onClose: () => void;
}

/** Above all spaces: the list of them, and of the folders that others have shared. */
const TOP = '';

export function MoveDialog({ items, onMove, onClose }: MoveDialogProps): ReactNode {
  const [t, ui] = [useMessages(diskMessages), useMessages(uiMessages)];
  const [{ id, page }, setPlace] = useState({ id: items[0]?.place?.id ?? TOP, page: 1 });
  const open = (folder: Crumb): void => setPlace({ id: folder.id, page: 1 });
  const isTop = id === TOP;
  const spaces = useCall(listSpaces, {});
  const shared = useCall(listSharedWithMe, { page, limit: PAGE_SIZE }, { enabled: isTop });
  const inside = useCall(
    listFolder,
    { id, page, limit: PAGE_SIZE, only: 'folders' },
    { enabled: !isTop, quiet: true },
  );
  const here = isTop ? undefined : inside.data?.folder;
  const move = useAction((folder: Crumb) => onMove(folder).then(onClose));
  const mayMove = here?.actions.includes('add') && items.some(({ place }) => place?.id !== here.id);

  const rows = ({ list, total }: { list: Item[]; total: number }): ReactNode => {
    const folders = [
      ...(isTop && page === 1 ? (spaces.data?.list ?? []) : []),
      ...list.filter(({ isFolder }) => isFolder),
    ];
    return (
      <>
        {folders.length === 0 && (
          <Typography color="textSecondary" sx={{ py: 6, textAlign: 'center' }}>
            {t.noFolders}
          </Typography>
        )}
        {folders.map((folder) => (
          <ListItemButton
            key={folder.id}
            disabled={items.some((item) => item.id === folder.id)}
            onClick={() => open(folder)}
            sx={{ gap: 1, px: 1.5 }}
          >
            <ItemIcon name={folder.name} isFolder />
            <Typography noWrap sx={{ flex: 1 }}>
              {folder.name}
            </Typography>
            <ChevronRight color="action" />
          </ListItemButton>
        ))}
        <Pages page={page} total={total} onChange={(next) => setPlace({ id, page: next })} />
      </>
    );
  };

  return (
    <Dialog
      title={t.moveTitle(items.length)}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>{ui.cancel}</Button>
          <Button
            variant="contained"
            color="primary"
            disabled={!mayMove}
            loading={move.isRunning}
            onClick={() => here && move.run(here)}
          >
            {t.moveHere}
          </Button>
        </>
      }
    >
      <Trail
        crumbs={[{ id: TOP, name: t.title }, ...((!isTop && inside.data?.trail) || [])]}
        onOpen={open}
      />
      <Box sx={{ height: 300, overflow: 'auto', border: BORDER, borderRadius: 1 }}>
        <Loaded query={isTop ? shared : inside}>{rows}</Loaded>
      </Box>
      <Typography variant="body2" color="textSecondary">
        {t.moveNote}
      </Typography>
    </Dialog>
  );
}
