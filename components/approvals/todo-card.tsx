import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { CENTRE_PATH, listRequests } from '@/lib/contract/approvals';
import { approvalMessages } from './messages';
import { POLL_MS, useCounts } from './queries';

const LINE = {
  display: 'flex',
  alignItems: 'baseline',
  gap: 1,
  py: 0.5,
  color: 'text.secondary',
  fontSize: 13,
};

export function TodoCard(): ReactNode {
  const t = useMessages(approvalMessages);
  const returned = useCounts()?.returned ?? 0;
  const { list = [], total = 0 } =
    useCall(listRequests, { limit: 5 }, { withPage: true, pollMs: POLL_MS }).data ?? {};
  if (total + returned === 0) return null;
  return (
    <Panel
      title={total > 0 ? `${t.todo} (${total})` : t.centre}
      actions={<AppLink to={CENTRE_PATH}>{t.seeAll}</AppLink>}
    >
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {list.map((row) => (
          <Box component="li" key={row.id} sx={LINE}>
            <AppLink
              to={`${CENTRE_PATH}?id=${row.id}`}
              color="textPrimary"
              noWrap
              sx={{ flex: 'none', maxWidth: '70%', fontSize: 14 }}
            >
              {row.applicantName} · {row.kindName}
            </AppLink>
            <Typography variant="body2" noWrap sx={{ flex: 1 }}>
              {row.summary}
            </Typography>
            <Time value={row.createDate} />
          </Box>
        ))}
      </Box>
      {returned > 0 && (
        <AppLink to={`${CENTRE_PATH}?view=mine&status=returned`}>
          {t.returnedCount(returned)}
        </AppLink>
      )}
    </Panel>
  );
}
