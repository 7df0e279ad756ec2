import PushPin from '@mui/icons-material/PushPin';
import PushPinOutlined from '@mui/icons-material/PushPinOutlined';
import VisibilityOffOutlined from '@mui/icons-material/VisibilityOffOutlined';
import VisibilityOutlined from '@mui/icons-material/VisibilityOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { inOrder, pinnedEntries, UNARRANGED } from '@/components/shell/arrangement';
import { distinctTitle, type MenuEntry } from '@/components/shell/menu';
import { useOwnMenu } from '@/components/shell/own-menu';
import { useConfirm } from '@/components/ui/confirm';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { BORDER } from '@/components/ui/theme';
import { reordered, toggled } from './changes';
import { EntryList } from './entry-list';
import { ownMenuMessages } from './messages';
import { useArranging } from './use-arranging';

const addressesOf = (entries: MenuEntry[]): string[] => entries.map(({ address }) => address);

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Box component="section" aria-label={title} sx={{ mb: 2.5 }}>
      <Typography variant="h3" component="h2">
        {title}
      </Typography>
      <Box sx={{ mt: 1, p: 0.5, border: BORDER, borderRadius: '8px' }}>{children}</Box>
    </Box>
  );
}

export function ArrangeMenu(): ReactNode {
  const t = useMessages(ownMenuMessages);
  const confirm = useConfirm();
  const { menu } = useOwnMenu();
  const { arrangement, change, status } = useArranging();
  const { pinned, hidden, order } = arrangement;
  const pins = pinnedEntries(menu, pinned);
  const nameOf = (entry: MenuEntry): string => distinctTitle(menu, entry.path) ?? entry.title;
  const isHidden = ({ address }: MenuEntry): boolean => hidden.includes(address);

  const pinButton = (entry: MenuEntry): ReactNode => {
    const isPinned = pinned.includes(entry.address);
    return (
      <IconAction
        label={(isPinned ? t.unpin : t.pin)(nameOf(entry))}
        onClick={() => change({ pinned: toggled(pinned, entry.address) })}
      >
        {isPinned ? <PushPin color="primary" /> : <PushPinOutlined />}
      </IconAction>
    );
  };
  const actionsOf = (entry: MenuEntry): ReactNode => (
    <>
      {entry.kind !== 'directory' && pinButton(entry)}
      <IconAction
        label={(isHidden(entry) ? t.show : t.hide)(nameOf(entry))}
        onClick={() => change({ hidden: toggled(hidden, entry.address) })}
      >
        {isHidden(entry) ? <VisibilityOffOutlined color="warning" /> : <VisibilityOutlined />}
      </IconAction>
    </>
  );
  const level = (siblings: MenuEntry[], isInHidden: boolean): ReactNode => {
    const entries = inOrder(siblings, order).filter((entry) => !entry.hidden);
    const isMuted = (entry: MenuEntry): boolean => isInHidden || isHidden(entry);
    return (
      <EntryList
        entries={entries}
        nameOf={nameOf}
        isMuted={isMuted}
        actionsOf={actionsOf}
        below={(entry) => entry.kind === 'directory' && level(entry.children, isMuted(entry))}
        onMove={(from, to) => change({ order: reordered(order, addressesOf(entries), from, to) })}
      />
    );
  };
  const reset = async (): Promise<void> => {
    const question = { title: t.resetTitle, detail: t.resetDetail, action: t.reset, danger: true };
    if (await confirm(question)) change(UNARRANGED);
  };

  return (
    <Page
      title={t.title}
      lead={t.lead}
      summary={
        <span role="status">
          {status === 'pending' && t.saving}
          {status === 'success' && t.saved}
        </span>
      }
      actions={
        <Button disabled={pinned.length + hidden.length + order.length === 0} onClick={reset}>
          {t.reset}
        </Button>
      }
    >
      <Part title={t.pinned}>
        {pins.length === 0 ? (
          <Typography color="textSecondary" sx={{ p: 1, minHeight: 38 }}>
            {t.nonePinned}
          </Typography>
        ) : (
          <EntryList
            entries={pins}
            actionsOf={pinButton}
            onMove={(from, to) =>
              change({ pinned: reordered(pinned, addressesOf(pins), from, to) })
            }
          />
        )}
      </Part>
      <Part title={t.all}>{level(menu, false)}</Part>
    </Page>
  );
}
