import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { fileHref } from '@/lib/client/download';

export function PersonName({
  name,
  avatarUrl = '',
}: {
  name: string;
  avatarUrl?: string;
}): ReactNode {
  return (
    <Box
      component="span"
      translate="no"
      sx={{
        display: 'inline-flex',
        alignItems: 'center',
        gap: 1,
        maxWidth: '100%',
        verticalAlign: 'middle',
      }}
    >
      <PersonAvatar name={name} src={fileHref(avatarUrl)} size={22} />
      <Box
        component="span"
        sx={{ overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' }}
      >
        {name}
      </Box>
    </Box>
  );
}
