import OpenInNew from '@mui/icons-material/OpenInNew';
import Box from '@mui/material/Box';
import { useEffect, useRef, type ReactNode } from 'react';
import { MenuIcon } from '@/components/shell/menu-icon';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { searchMessages } from './messages';
import type { Hit } from './use-findings';

interface HitOptionProps {
  id: string;
  hit: Hit;
  isActive: boolean;
  onPoint: () => void;
  onChoose: () => void;
}

const option = {
  display: 'flex',
  alignItems: 'center',
  gap: 1.25,
  minHeight: { xs: 44, sm: 36 },
  px: 1.25,
  py: 0.5,
  borderRadius: 1,
  color: 'text.secondary',
  fontSize: 13,
  cursor: 'pointer',
  // Brings its group's heading into view with it.
  scrollMargin: '36px 0 8px',
  '&[aria-selected=true]': { bgcolor: 'action.selected' },
};
const words = {
  flex: 1,
  minWidth: 0,
  display: { sm: 'flex' },
  alignItems: 'baseline',
  gap: 1.25,
  '& > *': { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
};

export function HitOption({ id, hit, isActive, onPoint, onChoose }: HitOptionProps): ReactNode {
  const t = useMessages(searchMessages);
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isActive && !element.current?.matches(':hover')) {
      element.current?.scrollIntoView({ block: 'nearest' });
    }
  }, [isActive]);

  return (
    <Box
      ref={element}
      id={id}
      role="option"
      aria-selected={isActive}
      onMouseMove={onPoint}
      onClick={onChoose}
      sx={option}
    >
      <MenuIcon name={hit.icon} />
      <Box sx={words}>
        <Box sx={{ fontSize: 14, color: 'text.primary' }}>{hit.title}</Box>
        <Box sx={{ flex: '1 1 25%' }}>{hit.detail}</Box>
      </Box>
      {hit.time && <Time value={hit.time} />}
      {hit.external && <OpenInNew fontSize="small" />}
      {hit.copy && !hit.link && <span>{t.copy}</span>}
    </Box>
  );
}
