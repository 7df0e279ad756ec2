import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { Scope, type RoleSummary } from '../scope';
import { whyMessages } from './messages';

/** The roles behind a permission. One that needs no role is everyone's. */
export function Reasons({ roles }: { roles: RoleSummary[] }): ReactNode {
  const t = useMessages(whyMessages);
  if (roles.length === 0) return <Tag>{t.everyone}</Tag>;
  return roles.map((role) => (
    <Box key={role.id} component="span" sx={{ mr: 1.5, color: 'text.secondary' }}>
      <Tag tone="primary">{role.label}</Tag> <Scope of={role} />
    </Box>
  ));
}
