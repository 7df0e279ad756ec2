import Close from '@mui/icons-material/Close';
import MoreHoriz from '@mui/icons-material/MoreHoriz';
import Box from '@mui/material/Box';
import { useEffect, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { BORDER, sized } from '@/components/ui/theme';
import { BASE_PATH } from '@/lib/common/paths';
import { afterPaint } from './after-paint';
import { shellMessages } from './messages';
import type { TabMenuProps } from './tab-menu';
import type { Tab, Tabs } from './tabs';

const TabMenu = onDemand(async () => (await import('./tab-menu')).TabMenu);

const look = {
  display: 'flex',
  alignItems: 'center',
  pr: 0.75,
  borderBottom: BORDER,
  '& nav': {
    flex: 1,
    display: 'flex',
    gap: '2px',
    p: '5px 8px',
    overflowX: 'auto',
    scrollbarWidth: 'none',
  },
  '& nav > div': {
    display: 'flex',
    alignItems: 'center',
    flexShrink: 0,
    borderRadius: 1,
    fontSize: sized(13),
    color: 'text.secondary',
    '&:hover': { bgcolor: 'action.hover' },
    '&:has([aria-current])': { color: 'text.primary', bgcolor: 'action.selected' },
    '&[data-drop=before]': { boxShadow: '-2px 0 var(--mui-palette-primary-main)' },
    '&[data-drop=after]': { boxShadow: '2px 0 var(--mui-palette-primary-main)' },
  },
  '& a': {
    maxWidth: 200,
    px: 1.5,
    lineHeight: '28px',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
    color: 'inherit',
    textDecoration: 'none',
    '&:not(:last-child)': { pr: '2px' },
  },
  '& button': {
    display: 'flex',
    p: '5px',
    mr: '2px',
    border: 0,
    borderRadius: '4px',
    color: 'text.secondary',
    bgcolor: 'transparent',
    cursor: 'pointer',
    '&:hover': { color: 'text.primary', bgcolor: 'action.selected' },
  },
  '& nav svg': { fontSize: 14 },
};

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** As in a browser, a tab comes forward on the press, not on the release. */
const isPlainPress = ({ button, ctrlKey, metaKey, shiftKey, altKey }: MouseEvent): boolean =>
  button === 0 && !(ctrlKey || metaKey || shiftKey || altKey);

interface TabBarProps extends Pick<TabMenuProps, 'onRefresh' | 'onCloseTabs'> {
  tabs: Tabs;
  titleOf: (tab: Tab) => string;
  onMove: (key: string, index: number) => void;
}

export function TabBar({ tabs, titleOf, onMove, ...actions }: TabBarProps): ReactNode {
  const t = useMessages(shellMessages);
  const navigate = useNavigate();
  const active = useRef<HTMLDivElement>(null);
  useEffect(() => {
    afterPaint(() => active.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
  }, [tabs.activeKey, tabs.list.length]);

  const [drag, setDrag] = useState<{ key: string; from: number; to: number }>();
  const [menu, setMenu] = useState<{ key: string; left: number; top: number }>();
  const menuTab = tabs.list.find(({ key }) => key === menu?.key);
  const openMenu = (event: MouseEvent, key: string): void => {
    event.preventDefault();
    const { left, bottom } = event.currentTarget.getBoundingClientRect();
    setMenu({ key, left, top: bottom + 4 });
  };

  return (
    <Box data-tab-bar sx={look}>
      <nav
        aria-label={t.tabs}
        onWheel={(event) => event.currentTarget.scrollBy({ left: event.deltaY })}
      >
        {tabs.list.map((tab, index) => {
          const { key, isAffixed } = tab;
          const isActive = key === tabs.activeKey;
          const title = titleOf(tab);
          const isTarget = drag?.to === index && drag.from !== index;
          return (
            <div
              key={key}
              ref={isActive ? active : undefined}
              draggable={!isAffixed}
              data-drop={isTarget ? (index < drag.from ? 'before' : 'after') : undefined}
              onDragStart={() => setDrag({ key, from: index, to: index })}
              onDragOver={(event) => {
                if (!drag || isAffixed) return;
                event.preventDefault();
                if (drag.to !== index) setDrag({ ...drag, to: index });
              }}
              onDrop={() => drag && onMove(drag.key, index)}
              onDragEnd={() => setDrag(undefined)}
              onContextMenu={(event) => openMenu(event, key)}
              // Otherwise a middle press starts the browser's own scrolling.
              onMouseDown={(event) => event.button === 1 && event.preventDefault()}
              onAuxClick={(event) => {
                if (event.button !== 1) return;
                event.preventDefault();
                if (!isAffixed) actions.onCloseTabs([tab]);
              }}
              onKeyDown={(event) => {
                const step = KEY_STEPS[event.key];
                if (step && event.shiftKey) onMove(key, index + step);
              }}
            >
              <a
                href={BASE_PATH + tab.address}
                onClick={(event) => {
                  if (!isPlainPress(event)) return;
                  event.preventDefault();
                  if (!isActive) navigate(tab.address);
                }}
                onMouseDown={(event) => !isActive && isPlainPress(event) && navigate(tab.address)}
                title={title}
                draggable={false}
                aria-current={isActive ? 'page' : undefined}
              >
                {title}
              </a>
              {!isAffixed && (
                <button
                  type="button"
                  aria-label={t.closeTab(title)}
                  onClick={() => actions.onCloseTabs([tab])}
                >
                  <Close />
                </button>
              )}
            </div>
          );
        })}
      </nav>
      <button
        type="button"
        aria-label={t.tabMenu}
        title={t.tabMenu}
        aria-haspopup="menu"
        onClick={(event) => openMenu(event, tabs.activeKey)}
      >
        <MoreHoriz />
      </button>
      {menu && menuTab && (
        <TabMenu
          {...actions}
          list={tabs.list}
          tab={menuTab}
          position={menu}
          onDismiss={() => setMenu(undefined)}
        />
      )}
    </Box>
  );
}
