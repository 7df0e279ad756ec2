import CalendarTodayOutlined from '@mui/icons-material/CalendarTodayOutlined';
import MoreHoriz from '@mui/icons-material/MoreHoriz';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { AppLink } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { BORDER, linesAtMost } from '@/components/ui/theme';
import {
  candidatePath,
  STAGE_NAMES,
  stagesAfter,
  type Stage,
} from '@/lib/contract/interview-words';
import { interviewMessages } from '../messages';
import type { Card } from '../parts';

const CARD = {
  p: 1.25,
  pt: 0.5,
  pr: 0.5,
  border: BORDER,
  borderRadius: 1,
  bgcolor: 'background.paper',
  cursor: 'grab',
};
const LINE = { display: 'flex', alignItems: 'center', gap: 0.75 };
const SMALL = { fontSize: 12, color: 'text.secondary' };

interface Props {
  card: Card;
  /** Given to a card that is to take the focus, and called once it has. */
  onFocused?: () => void;
  onDrag: (isHeld: boolean) => void;
  onMove: (stage: Stage) => void;
}

/** Its menu does by keyboard and by touch all that dragging does. */
export function BoardCard({ card, onFocused, onDrag, onMove }: Props): ReactNode {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  const [anchor, setAnchor] = useState<HTMLElement>();
  const { id, name, openingTitle, source, nextRound } = card;
  return (
    <Box
      component="li"
      draggable
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData('text/plain', name);
        dataTransfer.effectAllowed = 'move';
        onDrag(true);
      }}
      onDragEnd={() => onDrag(false)}
      sx={CARD}
    >
      <Box sx={LINE}>
        <AppLink
          to={candidatePath(id)}
          draggable={false}
          translate="no"
          color="textPrimary"
          sx={{ fontWeight: 500, ...linesAtMost(1) }}
        >
          {name}
        </AppLink>
        {card.isRepeat && <Tag tone="warning">{t.repeat}</Tag>}
        <IconButton
          size="small"
          translate="no"
          autoFocus={onFocused !== undefined}
          onFocus={onFocused}
          aria-label={t.moveOf(name)}
          aria-haspopup="menu"
          sx={{ ml: 'auto' }}
          onClick={({ currentTarget }) => setAnchor(currentTarget)}
        >
          <MoreHoriz fontSize="small" />
        </IconButton>
      </Box>
      <Box sx={{ ...SMALL, ...linesAtMost(2) }}>
        {[openingTitle, source].filter(Boolean).join(' · ')}
      </Box>
      {nextRound && (
        <Box sx={{ ...LINE, ...SMALL, mt: 0.5, color: 'primary.main' }}>
          <CalendarTodayOutlined titleAccess={t.nextRound} sx={{ fontSize: 13 }} />
          {nextRound.slice(5, 16)}
        </Box>
      )}
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {stagesAfter(card.stage).map((stage) => (
            <MenuItem
              key={stage}
              onClick={() => {
                setAnchor(undefined);
                onMove(stage);
              }}
            >
              {t.moveTo(STAGE_NAMES[stage][locale])}
            </MenuItem>
          ))}
        </Menu>
      )}
    </Box>
  );
}
