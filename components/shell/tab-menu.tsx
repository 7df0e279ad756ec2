import Divider from '@mui/material/Divider';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { BASE_PATH } from '@/lib/common/paths';
import { shellMessages } from './messages';
import { CLOSINGS, tabsToClose, withHiddenMenu, type Tab } from './tabs';

export interface TabMenuProps {
  list: Tab[];
  tab: Tab;
  position: { left: number; top: number };
  onRefresh: (tab: Tab) => void;
  onCloseTabs: (tabs: Tab[]) => void;
  onDismiss: () => void;
}

export function TabMenu(props: TabMenuProps): ReactNode {
  const { list, tab, position, onRefresh, onCloseTabs, onDismiss } = props;
  const t = useMessages(shellMessages);
  const choose = (action: () => void) => () => {
    onDismiss();
    action();
  };
  const popOut = (): void =>
    void window.open(BASE_PATH + withHiddenMenu(tab.address), '_blank', 'noopener');

  return (
    <Menu
      open
      anchorReference="anchorPosition"
      anchorPosition={position}
      onClose={onDismiss}
      onContextMenu={(event) => {
        event.preventDefault();
        onDismiss();
      }}
      slotProps={{ list: { 'aria-label': t.tabMenu } }}
    >
      <MenuItem onClick={choose(() => onRefresh(tab))}>{t.refresh}</MenuItem>
      <MenuItem onClick={choose(popOut)}>{t.popOut}</MenuItem>
      <Divider sx={{ '&&&': { my: 0.5 } }} />
      {CLOSINGS.map((closing) => {
        const tabs = tabsToClose(list, tab.key, closing);
        return (
          <MenuItem
            key={closing}
            disabled={tabs.length === 0}
            onClick={choose(() => onCloseTabs(tabs))}
          >
            {t[closing]}
          </MenuItem>
        );
      })}
    </Menu>
  );
}
