import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import { useEffect, useRef, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo } from '@/components/ui/route';
import { BORDER } from '@/components/ui/theme';
import { shellMessages } from './messages';
import { isAffixed, type Tab, type Tabs } from './tabs';

const look = {
  display: 'flex',
  gap: '2px',
  p: '5px 8px',
  overflowX: 'auto',
  scrollbarWidth: 'none',
  borderBottom: BORDER,
  '& > div': {
    display: 'flex',
    alignItems: 'center',
    flexShrink: 0,
    borderRadius: 1,
    fontSize: 13,
    color: 'text.secondary',
    '&:hover': { bgcolor: 'action.hover' },
    '&:has([aria-current])': { color: 'text.primary', bgcolor: 'action.selected' },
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
    '& svg': { fontSize: 14 },
  },
};

interface TabBarProps {
  tabs: Tabs;
  titleOf: (tab: Tab) => string;
  onClose: (tab: Tab) => void;
}

export function TabBar({ tabs, titleOf, onClose }: TabBarProps): ReactNode {
  const t = useMessages(shellMessages);
  const linkTo = useLinkTo();
  const active = useRef<HTMLDivElement>(null);
  useEffect(() => {
    active.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [tabs.activeKey]);

  return (
    <Box component="nav" aria-label={t.tabs} sx={look}>
      {tabs.list.map((tab) => {
        const isActive = tab.key === tabs.activeKey;
        const title = titleOf(tab);
        return (
          <div key={tab.key} ref={isActive ? active : undefined}>
            <a
              {...linkTo(tab.address)}
              title={title}
              aria-current={isActive ? 'page' : undefined}
              onAuxClick={(event) => {
                if (event.button !== 1) return;
                event.preventDefault();
                onClose(tab);
              }}
            >
              {title}
            </a>
            {!isAffixed(tab) && (
              <button type="button" aria-label={t.closeTab(title)} onClick={() => onClose(tab)}>
                <Close />
              </button>
            )}
          </div>
        );
      })}
    </Box>
  );
}
