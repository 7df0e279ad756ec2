import ChevronRight from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import { Fragment, type HTMLAttributes, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import type { Crumb } from './items';
import { diskMessages } from './messages';
import { DROP_TARGET } from './use-drops';

const STEP = {
  display: 'block',
  maxWidth: 240,
  px: 0.75,
  py: 0.25,
  overflow: 'hidden',
  borderRadius: 1,
  font: 'inherit',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
  color: 'text.secondary',
  '&:hover': { bgcolor: 'action.hover' },
  '&[aria-current]': { color: 'text.primary', fontWeight: 600 },
  ...DROP_TARGET,
};

export function Trail(props: {
  crumbs: Crumb[];
  onOpen: (crumb: Crumb) => void;
  dropOn?: (crumb: Crumb) => HTMLAttributes<HTMLElement>;
}): ReactNode {
  const t = useMessages(diskMessages);
  return (
    <Box
      component="nav"
      aria-label={t.path}
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', minWidth: 0, ml: -0.75 }}
    >
      {props.crumbs.map((crumb, at, all) => (
        <Fragment key={crumb.id}>
          {at > 0 && <ChevronRight fontSize="small" color="action" />}
          <ButtonBase
            translate="no"
            aria-current={at === all.length - 1 ? 'location' : undefined}
            onClick={() => props.onOpen(crumb)}
            {...(at < all.length - 1 && props.dropOn?.(crumb))}
            sx={STEP}
          >
            {crumb.name}
          </ButtonBase>
        </Fragment>
      ))}
    </Box>
  );
}
