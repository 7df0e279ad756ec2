import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { PAGE_GUTTER } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getStaff } from '@/lib/contract/staff';
import type { StaffRecord } from './sections';

export function RecordFrame(props: {
  id: string;
  children: (record: StaffRecord) => ReactNode;
}): ReactNode {
  return (
    <Loaded query={useCall(getStaff, { id: props.id }, { quiet: true, withPage: true })}>
      {(record) => (
        <Box
          sx={{ width: '100%', maxWidth: 980, mx: 'auto', px: PAGE_GUTTER, py: { xs: 2, sm: 3 } }}
        >
          {props.children(record)}
        </Box>
      )}
    </Loaded>
  );
}
