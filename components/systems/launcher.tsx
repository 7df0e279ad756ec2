import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useRecordClick } from '@/components/menu-clicks/public';
import { InitialTile } from '@/components/ui/initial-tile';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { FOCUS_RING } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listSystemsOfType } from '@/lib/contract/systems';
import { systemMessages } from './messages';
import { useSystemTypes, type SystemType } from './queries';

const TILE = {
  display: 'flex',
  alignItems: 'center',
  gap: 1,
  minWidth: 0,
  p: 0.75,
  borderRadius: 1,
  color: 'inherit',
  textDecoration: 'none',
  '&:hover': { bgcolor: 'action.hover' },
  '&:focus-visible': FOCUS_RING,
};

function Group({ type }: { type: SystemType }): ReactNode {
  const recordClick = useRecordClick();
  const listed = useCall(listSystemsOfType, { id: type.id }, { quiet: true }).data?.list ?? [];
  // An existing server may hold any text as an address.
  const systems = listed.filter(({ url }) => /^https?:\/\//i.test(url));
  return (
    <Box role="group" aria-label={type.typeName} translate="no" sx={{ minHeight: 64 }}>
      <Typography variant="caption" color="textSecondary">
        {type.typeName}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fill, minmax(140px, 1fr))',
          mx: -0.75,
        }}
      >
        {systems.map(({ id, sysName, url, remark }) => (
          <Box
            key={id}
            component="a"
            href={url}
            target="_blank"
            rel="noreferrer"
            title={remark}
            sx={TILE}
            onClick={() => recordClick({ sysName, menuName: sysName, clickUrl: url })}
          >
            <InitialTile name={sysName} />
            <Typography noWrap>{sysName}</Typography>
          </Box>
        ))}
      </Box>
    </Box>
  );
}

export function Launcher(): ReactNode {
  const t = useMessages(systemMessages);
  const types = useSystemTypes().filter(({ systemsOn }) => systemsOn !== 0);
  if (types.length === 0) return null;
  return (
    <Panel title={t.launcher}>
      {types.map((type) => (
        <Group key={type.id} type={type} />
      ))}
    </Panel>
  );
}
