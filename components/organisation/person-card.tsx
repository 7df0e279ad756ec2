import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { fileHref } from '@/lib/client/download';

interface PersonCardProps {
  person: { name: string; avatarUrl: string; deptName?: string; postName: string };
  /** Stands at the far end. */
  children?: ReactNode;
}

/** A person as a row of a list on a phone. */
export function PersonCard({ person, children }: PersonCardProps): ReactNode {
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1.5 }}>
      <PersonAvatar name={person.name} src={fileHref(person.avatarUrl)} size={36} />
      <Box translate="no" sx={{ flex: 1, minWidth: 0 }}>
        <Typography sx={{ fontWeight: 600 }}>{person.name}</Typography>
        <Typography variant="body2" color="textSecondary" noWrap>
          {[person.deptName, person.postName].filter(Boolean).join(' · ')}
        </Typography>
      </Box>
      {children}
    </Box>
  );
}
