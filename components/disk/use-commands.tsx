import DeleteForeverOutlined from '@mui/icons-material/DeleteForeverOutlined';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import DriveFileMoveOutlined from '@mui/icons-material/DriveFileMoveOutlined';
import DriveFileRenameOutline from '@mui/icons-material/DriveFileRenameOutline';
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import History from '@mui/icons-material/History';
import PersonAddAltOutlined from '@mui/icons-material/PersonAddAltOutlined';
import RestoreFromTrashOutlined from '@mui/icons-material/RestoreFromTrashOutlined';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  checkZip,
  deleteItems,
  downloadZip,
  moveItems,
  purgeItems,
  restoreItems,
  type DiskAction,
} from '@/lib/contract/disk';
import { allMay, DISK_READS, hrefOf, save, type Crumb, type Item } from './items';
import { diskMessages } from './messages';

const NameDialog = onDemand(async () => (await import('./name-dialog')).NameDialog);
const MoveDialog = onDemand(async () => (await import('./move-dialog')).MoveDialog);
const VersionsDialog = onDemand(async () => (await import('./versions-dialog')).VersionsDialog);
const ShareDialog = onDemand(async () => (await import('./sharing/share-dialog')).ShareDialog);

const OFFERED = [
  { action: 'download', icon: <FileDownloadOutlined /> },
  { action: 'share', icon: <PersonAddAltOutlined />, isForOne: true },
  { action: 'rename', icon: <DriveFileRenameOutline />, isForOne: true },
  { action: 'move', icon: <DriveFileMoveOutlined /> },
  { action: 'versions', icon: <History />, isForOne: true },
  { action: 'delete', icon: <DeleteOutlined /> },
  { action: 'restore', icon: <RestoreFromTrashOutlined /> },
  { action: 'purge', icon: <DeleteForeverOutlined /> },
] satisfies { action: DiskAction; icon: ReactNode; isForOne?: boolean }[];

export interface Commands {
  /** What may be done with all of these at once. */
  offeredFor: (items: Item[]) => { label: string; icon: ReactNode; run: () => void }[];
  /** Does nothing unless the items allow it. `add` makes a folder in the one given. */
  run: (action: DiskAction, items: Item[]) => void;
  move: (items: Item[], folder: Crumb, options?: { asksFirst: boolean }) => void;
  dialog: ReactNode;
}

export function useCommands(onNewVersion: (item: Item, file: File) => void): Commands {
  const t = useMessages(diskMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const idsOf = (items: Item[]): string[] => items.map(({ id }) => id);

  const moveTo = async (items: Item[], folder: Crumb): Promise<void> => {
    const { renamed } = await api(moveItems, { ids: idsOf(items), folderId: folder.id });
    showMessage('success', t.moved(items.length, folder.name));
    if (renamed.length > 0) showMessage('info', t.renamed(renamed.join(', ')));
    void refresh(...DISK_READS);
  };

  const perform = async (action: DiskAction, item: Item, items: Item[]): Promise<void> => {
    const ids = idsOf(items);
    switch (action) {
      case 'add':
        return setDialog(<NameDialog folderId={item.id} onClose={onClose} />);
      case 'rename':
        return setDialog(<NameDialog item={item} onClose={onClose} />);
      case 'move':
        return setDialog(
          <MoveDialog items={items} onMove={(to) => moveTo(items, to)} onClose={onClose} />,
        );
      case 'versions':
        return setDialog(
          <VersionsDialog
            item={item}
            onUpload={(file) => onNewVersion(item, file)}
            onClose={onClose}
          />,
        );
      case 'share':
        return setDialog(<ShareDialog item={item} onClose={onClose} />);
      case 'download':
        if (items.length === 1 && item.url) return save(`${item.url}?download=1`);
        await api(checkZip, { ids });
        return save(hrefOf(downloadZip, { ids }));
      case 'delete':
        await api(deleteItems, { ids });
        showMessage('success', t.deleted(ids.length));
        break;
      case 'restore': {
        const [first, ...others] = (await api(restoreItems, { ids })).list;
        showMessage(
          'success',
          first && others.length === 0
            ? t.restoredOne(first.name, first.place.name)
            : t.restored(ids.length),
        );
        break;
      }
      case 'purge':
        if (
          !(await confirm({
            title: t.purgeTitle(ids.length),
            detail: t.purgeDetail,
            action: t.purge,
            danger: true,
          }))
        )
          return;
        await api(purgeItems, { ids });
    }
    void refresh(...DISK_READS);
  };

  const { run } = useAction(async (action: DiskAction, items: Item[]) => {
    if (items[0] && allMay(items, action)) await perform(action, items[0], items);
  });
  const { run: move } = useAction(
    async (items: Item[], folder: Crumb, options?: { asksFirst: boolean }) => {
      const question = {
        title: t.leaveSpaceTitle(folder.name),
        detail: t.moveNote,
        action: t.moveHere,
      };
      if (!options?.asksFirst || (await confirm(question))) await moveTo(items, folder);
    },
  );

  const offeredFor: Commands['offeredFor'] = (items) =>
    OFFERED.filter(
      ({ action, isForOne }) => allMay(items, action) && !(isForOne && items.length > 1),
    ).map(({ action, icon }) => ({ label: t[action], icon, run: () => run(action, items) }));
  return { offeredFor, run, move, dialog };
}
