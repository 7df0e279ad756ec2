import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import MuiDialog from '@mui/material/Dialog';
import IconButton from '@mui/material/IconButton';
import Typography from '@mui/material/Typography';
import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { isComposing } from './keyboard';
import { useMessages } from './locale';
import { uiMessages } from './messages';
import { useIsActive } from './route';
import { BORDER } from './theme';

export interface DialogProps {
  title: ReactNode;
  onClose: () => void;
  /** The buttons at the foot. */
  actions?: ReactNode;
  width?: number;
  /** `side` is a sheet for reading a record beside its list; `prompt` stays small on a phone. */
  variant?: 'center' | 'side' | 'prompt';
  children?: ReactNode;
}

const WHOLE = { m: 0, height: '100%', maxHeight: '100%', borderRadius: 0 };
const PAPER = {
  prompt: { m: 2 },
  center: { m: 2, maxHeight: 'calc(100% - 32px)', '@media (width < 640px)': WHOLE },
  side: { ...WHOLE, ml: 'auto', borderWidth: '0 0 0 1px' },
};

const LIGHT_SHADE = { '&&': { bgcolor: 'rgb(10 12 16 / 0.16)' } };
const BODY = {
  flex: 1,
  display: 'flex',
  flexDirection: 'column',
  gap: 2,
  overflow: 'auto',
  px: 2.5,
};

/** Open for as long as it is rendered. It covers its own tab only, so the others stay in reach. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, onClose, actions, width = 520, variant = 'center', children } = props;
  const t = useMessages(uiMessages);
  const titleId = useId();
  const isActive = useIsActive();
  const rule = variant === 'prompt' ? undefined : BORDER;
  const cover = { position: { xs: 'fixed', md: 'var(--dialog-position, fixed)' } } as object;

  // MUI gives Escape only to the dialog opened last, which may be in a hidden tab.
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    if (!isComposing(event)) onClose();
  };

  return (
    <MuiDialog
      open
      maxWidth={false}
      aria-labelledby={titleId}
      disableEnforceFocus={!isActive}
      onKeyDown={closeOnEscape}
      onClose={(_event, reason) => reason === 'backdropClick' && onClose()}
      sx={cover}
      slotProps={{
        backdrop: { sx: [cover, variant === 'side' && LIGHT_SHADE] },
        paper: { sx: { width, maxWidth: '100%', outline: 0, ...PAPER[variant] } },
      }}
    >
      <Box sx={{ display: 'flex', gap: 1, py: 1.5, pl: 2.5, pr: 1.5, borderBottom: rule }}>
        <Typography id={titleId} variant="h2" sx={{ flex: 1, py: 0.5, overflowWrap: 'anywhere' }}>
          {title}
        </Typography>
        <IconButton aria-label={t.close} onClick={onClose} sx={{ alignSelf: 'flex-start' }}>
          <Close />
        </IconButton>
      </Box>
      <Box sx={{ ...BODY, py: rule ? 2 : 0 }}>{children}</Box>
      {actions && (
        <Box
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            justifyContent: variant === 'side' ? 'flex-start' : 'flex-end',
            gap: 1,
            px: 2.5,
            py: rule ? 1.5 : 2,
            borderTop: rule,
          }}
        >
          {actions}
        </Box>
      )}
    </MuiDialog>
  );
}
