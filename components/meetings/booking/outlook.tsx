import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RoutePreview } from '@/components/approvals/apply/public';
import { useUser } from '@/components/ui/access';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { messageOf } from '@/lib/client/call-error';
import type { RequestOf } from '@/lib/contract/call';
import { listRooms } from '@/lib/contract/meeting-rooms';
import { checkBooking } from '@/lib/contract/meetings';
import { bookingMessages } from './messages';
import { timesOf, type Slot } from './slot';

type Asked = RequestOf<typeof checkBooking>;

/** Inside the booking form: what it would run into, as it is filled in. */
export function Outlook({ id, returnedId }: { id?: string; returnedId?: string }): ReactNode {
  const [t, user] = [useMessages(bookingMessages), useUser()];
  const values = useWatch() as Slot &
    Required<Pick<Asked, 'attendeeIds' | 'repeat' | 'until' | 'scope' | 'skipsDaysOff'>>;
  const { roomId, attendeeIds, repeat, scope, skipsDaysOff } = values;
  const wanted = {
    id,
    roomId,
    attendeeIds,
    repeat,
    scope,
    skipsDaysOff,
    ...timesOf(values),
    until: values.until || undefined,
  };
  const asked = JSON.parse(useSettled(JSON.stringify(wanted))) as Asked;
  const enabled =
    checkBooking.request.safeParse(asked).success &&
    (asked.repeat === 'none' || Boolean(asked.until));
  const { data, error } = useCall(checkBooking, asked, {
    enabled,
    quiet: true,
    staleMs: 0,
    keepPrevious: true,
  });
  const rooms = useCall(listRooms, {}).data;
  if (!enabled) return null;
  if (error) return <Alert severity="warning">{messageOf(error)}</Alert>;
  if (!data || !rooms) return null;

  const { count, clashes, daysOff, unknownYear, busy } = data;
  const room = rooms.list.find((one) => one.id === roomId);
  const people = new Set([user.id, ...attendeeIds]).size;
  const isSeries = count + clashes.length + daysOff.length > 1;
  const warnings = [
    busy.length > 0 && t.busyPeople(busy.join(', ')),
    room && people > room.seats && t.crowded(people, room.seats),
    unknownYear && t.unknownYear(unknownYear),
  ].filter((line) => typeof line === 'string');
  return (
    <>
      {isSeries && (
        <Typography variant="body2" color="textSecondary">
          {[t.count(count), daysOff.length > 0 && t.daysOff(daysOff.join(', '))]
            .filter(Boolean)
            .join(' · ')}
        </Typography>
      )}
      {clashes.length > 0 && (
        <Alert severity="error" sx={{ '& .MuiAlert-message': { flex: 1 } }}>
          {isSeries && <AlertTitle>{t.clashes(clashes.length)}</AlertTitle>}
          <Box
            tabIndex={clashes.length > 5 ? 0 : undefined}
            sx={{ maxHeight: 110, overflowY: 'auto' }}
          >
            {clashes.map(({ day, cause }, at) => (
              <div key={at}>{isSeries ? `${day} · ${cause}` : cause}</div>
            ))}
          </Box>
          {count > 0 && <CheckboxField name="skipsClashes" label={id ? t.skipOld : t.skipNew} />}
        </Alert>
      )}
      {warnings.length > 0 && (
        <Alert severity="warning">
          {warnings.map((line) => (
            <div key={line}>{line}</div>
          ))}
        </Alert>
      )}
      {data.needsApproval && (
        <>
          <Alert severity="info">{t.approvalNote}</Alert>
          <RoutePreview
            kindId={rooms.kindId}
            id={returnedId}
            values={{ room: room?.name, count: String(count) }}
          />
        </>
      )}
    </>
  );
}
