import ApartmentOutlined from '@mui/icons-material/ApartmentOutlined';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import FolderOffOutlined from '@mui/icons-material/FolderOffOutlined';
import FolderSharedOutlined from '@mui/icons-material/FolderSharedOutlined';
import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import PersonOutlined from '@mui/icons-material/PersonOutlined';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import LinearProgress from '@mui/material/LinearProgress';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { BORDER, tint } from '@/components/ui/theme';
import { formatSize } from '@/lib/common/file-size';
import { BASE_PATH } from '@/lib/common/paths';
import type { Space } from './items';
import { diskMessages } from './messages';
import { DROP_TARGET, type Drops } from './use-drops';
import { addressOf, type Destination } from './use-place';

const ICONS = {
  personal: <PersonOutlined />,
  department: <GroupsOutlined />,
  company: <ApartmentOutlined />,
};

const ENTRY = {
  justifyContent: 'flex-start',
  flexShrink: 0,
  gap: 1,
  minHeight: 34,
  px: 1,
  borderRadius: 1,
  '& svg': { opacity: 0.75 },
  '&:hover': { bgcolor: 'action.hover' },
  '&[aria-current]': { color: 'primary.main', bgcolor: tint('primary') },
  ...DROP_TARGET,
};

export function Usage({ space }: { space: Space }): ReactNode {
  const t = useMessages(diskMessages);
  const percent = Math.min(100, (100 * space.usedBytes) / (space.quotaBytes || 1));
  const usage = t.usage(formatSize(space.usedBytes), formatSize(space.quotaBytes));
  return (
    <div>
      <LinearProgress
        aria-label={usage}
        variant="determinate"
        value={percent}
        color={percent >= 90 ? 'error' : 'primary'}
        sx={{ mb: 0.5, borderRadius: 1, bgcolor: 'action.selected' }}
      />
      <Typography variant="caption" component="p" color="textSecondary">
        {usage}
      </Typography>
    </div>
  );
}

interface PlacesProps {
  spaces: Space[];
  /** A space's id, `shared` or `bin`. */
  current?: string;
  /** The space whose quota is shown. */
  measured?: Space;
  drops: Drops;
  onGo: (destination: Destination) => void;
}

/** A column at the side, and on a phone a strip along the top. */
export function Places({ spaces, current, measured, drops, onGo }: PlacesProps): ReactNode {
  const t = useMessages(diskMessages);
  const entry = (
    key: string,
    icon: ReactNode,
    name: string,
    to: Destination,
    more?: object,
  ): ReactNode => (
    <ButtonBase
      key={key}
      href={BASE_PATH + addressOf(to)}
      draggable={false}
      aria-current={key === current ? 'location' : undefined}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey) return;
        event.preventDefault();
        onGo(to);
      }}
      {...more}
      sx={ENTRY}
    >
      {icon}
      <Typography component="span" noWrap>
        {name}
      </Typography>
    </ButtonBase>
  );

  return (
    <Box
      component="nav"
      aria-label={t.places}
      sx={{
        display: 'flex',
        flexDirection: { sm: 'column' },
        flexShrink: 0,
        gap: 0.25,
        width: { sm: 200 },
        p: 1,
        pt: { sm: 2 },
        overflow: 'auto',
        borderRight: { sm: BORDER },
        borderBottom: { xs: BORDER, sm: 0 },
      }}
    >
      {spaces.map((space) => {
        const { id, name, kind, isOwnerless, right } = space;
        const more = {
          translate: 'no',
          ...drops.target(right === 'edit' || right === 'manage' ? space : undefined),
        };
        return entry(
          id,
          isOwnerless ? <FolderOffOutlined /> : ICONS[kind],
          isOwnerless ? t.ownerless(name) : name,
          { folder: id },
          more,
        );
      })}
      {entry('shared', <FolderSharedOutlined />, t.shared, { view: 'shared' })}
      {entry('bin', <DeleteOutlined />, t.bin, { view: 'bin' })}
      {measured && (
        <Box sx={{ display: { xs: 'none', sm: 'block' }, mt: 'auto', p: 1, pt: 2 }}>
          <Typography variant="body2" noWrap sx={{ mb: 0.75 }}>
            {measured.name}
          </Typography>
          <Usage space={measured} />
        </Box>
      )}
    </Box>
  );
}
