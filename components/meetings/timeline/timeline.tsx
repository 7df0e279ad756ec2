import MeetingRoomOutlined from '@mui/icons-material/MeetingRoomOutlined';
import Search from '@mui/icons-material/Search';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { useNavigate, useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCompanyTime } from '@/components/ui/time';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { listRooms } from '@/lib/contract/meeting-rooms';
import { EQUIPMENT_NAMES, meetingPath, MY_MEETINGS_PATH } from '@/lib/contract/meeting-words';
import { getMeeting, getTimeline, updateMeeting } from '@/lib/contract/meetings';
import type { BookingDialogProps } from '../booking/booking-dialog';
import { bookingMessages } from '../booking/messages';
import { firstMinute, slotFrom, timesOf, type Slot } from '../booking/slot';
import { meetingMessages } from '../messages';
import { POLL_MS, weekdayName } from '../parts';
import { useRefreshMeetings } from '../use-refresh-meetings';
import { LaneGrid } from './lane-grid';
import { lanesOf, type Draft, type Lane, type Room } from './lanes';
import { timelineMessages } from './messages';
import { Toolbar, useView } from './toolbar';
import { WeekGrid } from './week-grid';

const BookingDialog = onDemand(
  async () => (await import('../booking/booking-dialog')).BookingDialog,
);
const FindDialog = onDemand(async () => (await import('../booking/find-dialog')).FindDialog);

type Editing = Omit<BookingDialogProps, 'onClose'>;

function RoomLabel({ room }: Lane): ReactNode {
  const [t, words, { locale }, { setQuery }] = [
    useMessages(timelineMessages),
    useMessages(meetingMessages),
    useLocale(),
    useRoute(),
  ];
  const facts = [
    words.seats(room.seats),
    room.needsApproval && words.needsApproval,
    ...room.equipment.map((one) => EQUIPMENT_NAMES[one][locale]),
    room.place,
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      <button
        type="button"
        aria-label={t.weekOf(room.name)}
        onClick={() => setQuery({ span: 'week', room: room.id })}
      >
        <b>{room.name}</b>
      </button>
      <small title={facts}>{facts}</small>
    </>
  );
}

function Grid({ rooms, onEdit }: { rooms: Room[]; onEdit: (editing: Editing) => void }): ReactNode {
  const [t, { locale }, { setQuery }, navigate] = [
    useMessages(timelineMessages),
    useLocale(),
    useRoute(),
    useNavigate(),
  ];
  const [{ day, days, isWeek, roomId }, refresh] = [useView(), useRefreshMeetings()];
  const query = useCall(
    getTimeline,
    { day: days[0] ?? day, days: days.length },
    { keepPrevious: true, pollMs: POLL_MS, staleMs: 0 },
  );
  const chosen = rooms.filter(({ id }) => id === roomId);

  const place = useAction(async ({ room, day: on }: Lane, { start, end, booking }: Draft) => {
    const slot = slotFrom(room.id, on, start, end);
    if (!booking) return onEdit({ slot });
    const wanted = { roomId: room.id, ...timesOf(slot) };
    if (
      wanted.roomId === booking.roomId &&
      wanted.startTime === booking.startTime &&
      wanted.endTime === booking.endTime
    )
      return;
    const { id, version, title } = booking;
    if (room.needsApproval) return onEdit({ slot, meeting: await api(getMeeting, { id }) });
    await api(updateMeeting, { id, version, title, ...wanted }).finally(refresh);
    showMessage('success', t.moved);
  });

  return (
    <Loaded query={query}>
      {({ list, workdays }) => {
        const lanes = lanesOf(chosen.length > 0 ? chosen : rooms, days, list);
        const roomLabel = (lane: Lane): ReactNode => <RoomLabel {...lane} />;
        const dayLabel = (lane: Lane): ReactNode => (
          <>
            <b>{weekdayName(lane.day, locale)}</b>
            <small>
              {lane.day.slice(5)}{' '}
              {workdays.includes(lane.day) || query.isPlaceholderData ? '' : `· ${t.dayOff}`}
            </small>
          </>
        );
        if (isWeek && chosen.length === 0)
          return (
            <WeekGrid
              {...{ lanes, days, workdays }}
              renderLabel={roomLabel}
              onPick={(lane) => setQuery({ room: lane.room.id, day: lane.day })}
            />
          );
        return (
          <LaneGrid
            key={`${days[0]} ${isWeek} ${roomId}`}
            lanes={lanes}
            nameOf={(lane) => (isWeek ? `${lane.room.name} ${lane.day}` : lane.room.name)}
            renderLabel={isWeek ? dayLabel : roomLabel}
            onCommit={place.run}
            onOpen={({ id }) => navigate(meetingPath(id))}
          />
        );
      }}
    </Loaded>
  );
}

export function Timeline(): ReactNode {
  const [t, words, booking] = [
    useMessages(timelineMessages),
    useMessages(meetingMessages),
    useMessages(bookingMessages),
  ];
  const [{ query, close }, { locale }, now, { day, roomId }] = [
    useRoute(),
    useLocale(),
    useCompanyTime(),
    useView(),
  ];
  const rooms = useCall(listRooms, {}, { pollMs: POLL_MS, withPage: true });
  const [editing, setEditing] = useState<Editing>();
  const [finding, setFinding] = useState<Slot>();
  const [first] = rooms.data?.list ?? [];
  const nextSlot = (): Slot => {
    const on = day < now ? now.slice(0, 10) : day;
    return slotFrom(
      roomId || (first?.id ?? ''),
      on,
      firstMinute(on, now),
      firstMinute(on, now) + 60,
    );
  };

  // The approval centre sends a returned request to where it was made.
  const requestId = query.get('from');
  useEffect(() => {
    if (requestId) close(`${MY_MEETINGS_PATH}?request=${encodeURIComponent(requestId)}`);
  }, [requestId, close]);

  const actions = first && (
    <>
      <Button startIcon={<Search />} onClick={() => setFinding(nextSlot())}>
        {booking.find}
      </Button>
      <AddButton onClick={() => setEditing({ slot: nextSlot() })}>{booking.book}</AddButton>
    </>
  );
  return (
    <Box sx={{ flex: 1, display: 'flex', flexDirection: 'column' }}>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'minmax(0, 1fr)',
          gap: 1.5,
          px: PAGE_GUTTER,
          pt: 2,
          pb: 1.5,
        }}
      >
        <PageHeader
          title={words.book}
          summary={`${day} ${weekdayName(day, locale)}`}
          actions={actions}
        />
        {first && <Toolbar rooms={rooms.data?.list ?? []} />}
      </Box>
      <Box sx={{ position: 'relative', flex: 1, display: 'flex', minHeight: 320 }}>
        <Loaded query={rooms}>
          {({ list }) =>
            first ? (
              <Grid rooms={list} onEdit={setEditing} />
            ) : (
              <EmptyState
                icon={<MeetingRoomOutlined />}
                title={t.noRooms}
                detail={t.noRoomsDetail}
              />
            )
          }
        </Loaded>
      </Box>
      {first && (
        <Typography
          variant="caption"
          color="textSecondary"
          sx={{
            px: PAGE_GUTTER,
            py: 1,
            '@media (pointer: coarse)': { '& .fine': { display: 'none' } },
            '@media not (pointer: coarse)': { '& .coarse': { display: 'none' } },
          }}
        >
          <span className="fine">{t.help}</span>
          <span className="coarse">{t.touchHelp}</span>
        </Typography>
      )}
      {editing && <BookingDialog {...editing} onClose={() => setEditing(undefined)} />}
      {finding && (
        <FindDialog
          slot={finding}
          onClose={() => setFinding(undefined)}
          onPick={(slot) => {
            setFinding(undefined);
            setEditing({ slot });
          }}
        />
      )}
    </Box>
  );
}
