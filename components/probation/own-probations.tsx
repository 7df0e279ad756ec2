import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { useLinkTo } from '@/components/ui/route';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listMyProbations, probationPath } from '@/lib/contract/probation';
import { probationMessages } from './messages';

/** The open reviews of the reader and of their staff. */
export function OwnProbations({ otherwise = null }: { otherwise?: ReactNode }): ReactNode {
  const [t, linkTo] = [useMessages(probationMessages), useLinkTo()];
  const list = useCall(listMyProbations, {}, { withPage: true }).data?.list;
  if (!list?.length) return list && otherwise;
  return (
    <Panel title={t.title}>
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {list.map(({ id, userName, endDate, isOwn }) => (
          <Box
            component="li"
            key={id}
            sx={{ display: 'flex', alignItems: 'center', gap: 1.5, py: 1, borderTop: BORDER }}
          >
            {userName}
            <Typography variant="body2" color="textSecondary" sx={{ flex: 1 }}>
              {t.endDate} {endDate}
            </Typography>
            <Button variant="contained" color="primary" {...linkTo(probationPath(id))}>
              {isOwn ? t.write : t.assess}
            </Button>
          </Box>
        ))}
      </Box>
    </Panel>
  );
}
