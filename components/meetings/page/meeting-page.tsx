import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { useIsActive, useRoute } from '@/components/ui/route';
import { Prose, Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCompanyTime } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { REPEAT_NAMES } from '@/lib/contract/meeting-words';
import { getMeeting } from '@/lib/contract/meetings';
import { meetingMessages } from '../messages';
import { MyMeetings } from '../my-meetings';
import { POLL_MS, StateTag, whenOf } from '../parts';
import { useRefreshMeetings } from '../use-refresh-meetings';
import { MeetingActions, type Meeting } from './actions';

function Attendees({ attendees }: Meeting): ReactNode {
  const t = useMessages(meetingMessages);
  const tags = {
    none: <Tag>{t.noReply}</Tag>,
    accepted: <Tag tone="primary">{t.accepted}</Tag>,
    declined: <Tag tone="error">{t.declined}</Tag>,
  };
  const counts = t.replies(
    attendees.filter(({ reply }) => reply === 'accepted').length,
    attendees.length,
  );
  return (
    <Panel
      title={t.attendees}
      actions={
        <Typography variant="body2" color="textSecondary">
          {counts}
        </Typography>
      }
    >
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {attendees.map(({ id, name, deptName, reply, isOrganiser, isCheckedIn }) => (
          <Box
            component="li"
            key={id}
            sx={{ display: 'flex', alignItems: 'center', gap: 1, py: 0.5 }}
          >
            <PersonAvatar name={name} />
            {name}
            <Typography variant="body2" color="textSecondary" noWrap sx={{ flex: 1 }}>
              {isOrganiser ? t.organiser : deptName}
            </Typography>
            {isCheckedIn ? <Tag tone="success">{t.checkedIn}</Tag> : tags[reply]}
          </Box>
        ))}
      </Box>
    </Panel>
  );
}

function Shown(meeting: Meeting): ReactNode {
  const [t, { locale }, { setTitle }, refresh] = [
    useMessages(meetingMessages),
    useLocale(),
    useRoute(),
    useRefreshMeetings(),
  ];
  const { repeat, link, agenda, requestId } = meeting;
  const title = meeting.title || t.privateMeeting;
  useEffect(() => setTitle(title), [title, setTitle]);
  const summary = (
    <>
      <StateTag state={meeting.state} /> {meeting.isPrivate && <Tag>{t.isPrivate}</Tag>}
    </>
  );
  const aside = (meeting.attendees.length > 0 || requestId) && (
    <>
      {requestId && <RequestPanel id={requestId} onChange={refresh} />}
      {meeting.attendees.length > 0 && <Attendees {...meeting} />}
    </>
  );
  return (
    <Page title={title} summary={summary} width={1000}>
      <Stack aside={aside}>
        <Facts
          isRoomy
          items={[
            [t.time, whenOf(meeting, locale)],
            [t.room, [meeting.roomName, meeting.place].filter(Boolean).join(' · ')],
            [
              t.repeat,
              repeat !== 'none' && t.repeatsUntil(REPEAT_NAMES[repeat][locale], meeting.until),
            ],
            [t.organiser, meeting.organiserName],
            [
              t.link,
              link && (
                <Link href={link} target="_blank" rel="noreferrer">
                  {link}
                </Link>
              ),
            ],
            [t.cause, meeting.note],
          ]}
        />
        <MeetingActions meeting={meeting} />
        {agenda && (
          <Panel title={t.agenda}>
            <Prose text={agenda} />
          </Panel>
        )}
      </Stack>
    </Page>
  );
}

function OneMeeting(wanted: { id?: string; requestId?: string }): ReactNode {
  const query = useCall(getMeeting, wanted, { quiet: true, staleMs: 0, pollMs: POLL_MS });
  // Checking in and rating become possible by the clock, of which no event tells.
  const [now, isActive] = [useCompanyTime(), useIsActive()];
  const isToday = query.data?.startTime.slice(0, 10) === now.slice(0, 10);
  const askAgain = useEffectEvent(() => void (isActive && isToday && query.refetch()));
  useEffect(() => askAgain(), [now]);
  return <Loaded query={query}>{(meeting) => <Shown {...meeting} />}</Loaded>;
}

export function MeetingPage(): ReactNode {
  const { query } = useRoute();
  const [id, requestId] = [query.get('id') ?? undefined, query.get('request') ?? undefined];
  return id || requestId ? <OneMeeting id={id} requestId={requestId} /> : <MyMeetings />;
}
