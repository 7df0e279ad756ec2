import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { meetingPath, MY_MEETINGS_PATH } from '@/lib/contract/meeting-words';
import { listMyMeetings } from '@/lib/contract/meetings';
import { meetingMessages } from './messages';
import { hoursOf, POLL_MS, StateTag } from './parts';

export function TodayCard(): ReactNode {
  const t = useMessages(meetingMessages);
  const found = useCall(
    listMyMeetings,
    { view: 'today', limit: 12 },
    { withPage: true, pollMs: POLL_MS },
  );
  const list = found.data?.list.filter(({ reply }) => reply !== 'declined') ?? [];
  if (list.length === 0) return null;
  return (
    <Panel
      title={`${t.today} (${list.length})`}
      actions={<AppLink to={MY_MEETINGS_PATH}>{t.seeAll}</AppLink>}
    >
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {list.map((row) => (
          <Box
            component="li"
            key={row.id}
            sx={{ display: 'flex', alignItems: 'baseline', gap: 1, py: 0.5 }}
          >
            <Typography
              variant="body2"
              color="textSecondary"
              sx={{ fontVariantNumeric: 'tabular-nums' }}
            >
              {hoursOf(row)}
            </Typography>
            <AppLink to={meetingPath(row.id)} color="textPrimary" noWrap sx={{ flex: 1 }}>
              {row.title}
            </AppLink>
            <Typography variant="body2" color="textSecondary" noWrap>
              {row.roomName}
            </Typography>
            {row.state !== 'confirmed' && <StateTag state={row.state} />}
          </Box>
        ))}
      </Box>
    </Panel>
  );
}
