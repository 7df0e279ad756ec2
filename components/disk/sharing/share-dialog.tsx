import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { getSharing } from '@/lib/contract/disk-sharing';
import { DISK_READS, type Item } from '../items';
import { AddShare } from './add-share';
import { Links } from './links';
import { sharingMessages } from './messages';
import { Shares } from './shares';

export function ShareDialog({ item, onClose }: { item: Item; onClose: () => void }): ReactNode {
  const t = useMessages(sharingMessages);
  const refresh = useRefresh();
  const confirmDiscard = useConfirmDiscard();
  const sharing = useCall(getSharing, { id: item.id }, { quiet: true, staleMs: 0 });
  const [chosen, setChosen] = useState<string[]>([]);
  const shared = { id: item.id, onChanged: () => refresh(getSharing, ...DISK_READS) };
  const close = async (): Promise<void> => {
    if (chosen.length === 0 || (await confirmDiscard())) onClose();
  };

  return (
    <Dialog
      width={600}
      title={t.title(item.name)}
      onClose={close}
      actions={<Button onClick={close}>{t.done}</Button>}
    >
      <AddShare {...shared} chosen={chosen} onChoose={setChosen} />
      <Loaded query={sharing}>
        {({ spaceKind, shares, links }) => (
          <>
            <Shares {...shared} spaceKind={spaceKind} shares={shares} />
            <Links {...shared} links={links} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
