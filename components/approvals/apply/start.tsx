import AssignmentOutlined from '@mui/icons-material/AssignmentOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { InitialTile } from '@/components/ui/initial-tile';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { AppLink } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listOpenKinds } from '@/lib/contract/approval-design';
import { approvalMessages } from '../messages';

const GRID = {
  display: 'grid',
  gridTemplateColumns: { xs: '1fr 1fr', sm: 'repeat(auto-fill, minmax(260px, 1fr))' },
  gap: { xs: 1, sm: 1.5 },
  m: 0,
  p: 0,
  listStyle: 'none',
};
const CARD = {
  display: 'flex',
  alignItems: 'center',
  gap: { xs: 1, sm: 1.5 },
  height: 1,
  p: { xs: 1.25, sm: 2 },
  border: BORDER,
  borderRadius: 1.5,
  overflowWrap: 'anywhere',
  '&:hover': { bgcolor: 'action.hover' },
};

export function Start(): ReactNode {
  const t = useMessages(approvalMessages);
  return (
    <Page title={t.start} width={960}>
      <Loaded query={useCall(listOpenKinds, {}, { withPage: true })}>
        {({ list }) =>
          list.length === 0 ? (
            <EmptyState icon={<AssignmentOutlined />} title={t.noKinds} detail={t.noKindsDetail} />
          ) : (
            <Box component="ul" sx={GRID}>
              {list.map(({ id, name, description, path }) => (
                <li key={id}>
                  <AppLink to={path} color="textPrimary" underline="none" sx={CARD}>
                    <InitialTile name={name} />
                    <div>
                      <Typography sx={{ fontWeight: 500 }}>{name}</Typography>
                      <Typography variant="body2" color="textSecondary">
                        {description}
                      </Typography>
                    </div>
                  </AppLink>
                </li>
              ))}
            </Box>
          )
        }
      </Loaded>
    </Page>
  );
}
