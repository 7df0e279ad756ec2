import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import {
  BORDER,
  CONTROL_BORDER,
  FOCUS_RING,
  linesAtMost,
  tint,
  type Tone,
} from '@/components/ui/theme';
import type { Step } from '@/lib/contract/approval-design';
import { designerMessages } from './messages';

export const LINE = `2px solid ${CONTROL_BORDER}`;

/** Draws the flow's line down the middle, behind what the box holds. */
export const ON_THE_LINE = {
  position: 'relative',
  display: 'flex',
  flexDirection: 'column',
  alignItems: 'center',
  '&::before': {
    content: '""',
    position: 'absolute',
    inset: '0 auto 0 calc(50% - 1px)',
    borderLeft: LINE,
  },
};

const NODE = {
  position: 'relative',
  width: 212,
  overflow: 'hidden',
  border: BORDER,
  borderRadius: 1.5,
  bgcolor: 'background.paper',
};
const FACE = {
  display: 'block',
  width: 1,
  font: 'inherit',
  textAlign: 'start',
  '&:focus-visible': FOCUS_RING,
};

interface FlowNodeProps {
  tone: Tone;
  title: string;
  detail?: string;
  isFaulty?: boolean;
  onOpen?: () => void;
  onRemove?: () => void;
}

export function FlowNode({
  tone,
  title,
  detail,
  isFaulty,
  onOpen,
  onRemove,
}: FlowNodeProps): ReactNode {
  const t = useMessages(designerMessages);
  const face = (
    <>
      <Box
        component="span"
        sx={{
          ...linesAtMost(1),
          px: 1.5,
          pr: 4,
          lineHeight: '30px',
          fontSize: 13,
          fontWeight: 500,
          color: `${tone}.main`,
          bgcolor: tint(tone),
        }}
      >
        {title}
      </Box>
      {detail && (
        <Box component="span" sx={{ ...linesAtMost(4), mx: 1.5, my: 1, whiteSpace: 'pre-line' }}>
          {detail}
        </Box>
      )}
    </>
  );
  return (
    <Box
      sx={{
        ...NODE,
        ...(isFaulty && {
          borderColor: 'error.main',
          outline: '1px solid',
          outlineColor: 'error.main',
        }),
      }}
    >
      {onOpen ? (
        <ButtonBase translate="no" onClick={onOpen} sx={FACE}>
          {face}
        </ButtonBase>
      ) : (
        face
      )}
      {onRemove && (
        <IconAction
          size="small"
          label={t.remove(title)}
          onClick={onRemove}
          sx={{ position: 'absolute', top: 2, right: 2 }}
        >
          <Close fontSize="small" />
        </IconAction>
      )}
    </Box>
  );
}

const PLUS = {
  my: 1.75,
  border: BORDER,
  borderRadius: '50%',
  bgcolor: 'background.paper',
  '&:hover': { bgcolor: 'background.paper', borderColor: 'primary.main' },
};

export function AddStep({
  types,
  onAdd,
}: {
  types: Step['type'][];
  onAdd: (type: Step['type']) => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const [anchor, setAnchor] = useState<HTMLElement>();
  return (
    <>
      <IconAction
        size="small"
        color="primary"
        label={t.addStep}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
        sx={PLUS}
      >
        <Add fontSize="small" />
      </IconAction>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {types.map((type) => (
            <MenuItem
              key={type}
              onClick={() => {
                setAnchor(undefined);
                onAdd(type);
              }}
            >
              {t[type]}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
