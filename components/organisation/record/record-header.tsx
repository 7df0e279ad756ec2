import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { fileHref } from '@/lib/client/download';
import { staffMessages } from '../staff/messages';
import { Worded } from './field-value';
import type { StaffRecord } from './sections';

export function RecordHeader({
  record,
  children,
}: {
  record: StaffRecord;
  children?: ReactNode;
}): ReactNode {
  const t = useMessages(staffMessages);
  const { name, avatarUrl, deptName, postName, staffNo, leaveDate, details } = record;
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 2, mb: 2 }}>
      <PersonAvatar name={name} src={fileHref(avatarUrl)} size={56} />
      <Box sx={{ flex: '1 1 200px', overflowWrap: 'anywhere' }}>
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
          <Typography variant="h1" translate="no">
            {name}
          </Typography>
          <Worded field="status" value={record.status} />
        </Box>
        <Typography color="textSecondary">
          {[deptName, postName, staffNo, leaveDate && t.leavesOn(leaveDate)]
            .filter(Boolean)
            .join(' · ')}
          {details?.leaveReason && (
            <>
              {' '}
              · <Worded field="leaveReason" value={details.leaveReason} />
            </>
          )}
        </Typography>
      </Box>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>{children}</Box>
    </Box>
  );
}
