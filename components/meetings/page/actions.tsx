import Button from '@mui/material/Button';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useLinkTo } from '@/components/ui/route';
import { Inline } from '@/components/ui/stack';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import { ratingPath, ratingsPath, recordPath } from '@/lib/contract/meeting-words';
import {
  checkIn,
  endMeeting,
  replyToMeeting,
  type meeting as meetingSchema,
} from '@/lib/contract/meetings';
import { meetingMessages } from '../messages';
import { useRefreshMeetings } from '../use-refresh-meetings';

const BookingDialog = onDemand(
  async () => (await import('../booking/booking-dialog')).BookingDialog,
);
const CancelDialog = onDemand(async () => (await import('./cancel-dialog')).CancelDialog);

export type Meeting = Read<typeof meetingSchema>;

const PRIMARY = { variant: 'contained', color: 'primary' } as const;

export function MeetingActions({ meeting }: { meeting: Meeting }): ReactNode {
  const [t, linkTo, confirm, refresh] = [
    useMessages(meetingMessages),
    useLinkTo(),
    useConfirm(),
    useRefreshMeetings(),
  ];
  // The dialog edits the meeting as it was when opened, so that a newer change is refused, not overwritten.
  const [editing, setEditing] = useState<Meeting>();
  const [isCancelling, setCancelling] = useState(false);
  const [isForSeries, setForSeries] = useState(false);
  const { id, reply, summaryPath, ownerPath } = meeting;
  const may = (action: Meeting['actions'][number]): boolean => meeting.actions.includes(action);
  const isSeries = meeting.repeat !== 'none';

  const act = useAction((work: () => Promise<unknown>) => work().finally(refresh));
  const answer = (given: 'accepted' | 'declined') => (): void =>
    act.run(() => api(replyToMeeting, { id, reply: given, scope: isForSeries ? 'all' : 'one' }));
  const end = (): void =>
    act.run(
      async () =>
        (await confirm({ title: t.endTitle, detail: t.endDetail, action: t.end })) &&
        api(endMeeting, { id }),
    );

  return (
    <>
      <Inline>
        {may('checkIn') && (
          <Button {...PRIMARY} onClick={() => act.run(() => api(checkIn, { id }))}>
            {t.checkIn}
          </Button>
        )}
        {may('rate') && (
          <Button {...PRIMARY} {...linkTo(ratingPath(id))}>
            {t.rate}
          </Button>
        )}
        {may('reply') && (
          <>
            <Button
              {...(reply === 'none' && PRIMARY)}
              disabled={reply === 'accepted' && !isForSeries}
              onClick={answer('accepted')}
            >
              {t.accept}
            </Button>
            <Button disabled={reply === 'declined' && !isForSeries} onClick={answer('declined')}>
              {t.decline}
            </Button>
          </>
        )}
        {may('edit') && (
          <Button onClick={() => setEditing(meeting)}>
            {meeting.isReturned ? t.resubmit : t.edit}
          </Button>
        )}
        {may('record') && <Button {...linkTo(recordPath('minutes', id))}>{t.record}</Button>}
        {summaryPath && <Button {...linkTo(summaryPath)}>{t.summary}</Button>}
        {may('ratings') && <Button {...linkTo(ratingsPath(id))}>{t.ratings}</Button>}
        {ownerPath && <Button {...linkTo(ownerPath)}>{t.toCandidate}</Button>}
        {may('end') && <Button onClick={end}>{t.end}</Button>}
        {may('cancel') && (
          <Button color="error" onClick={() => setCancelling(true)}>
            {t.cancel}
          </Button>
        )}
      </Inline>
      {may('reply') && isSeries && (
        <FormControlLabel
          label={t.forSeries}
          sx={{ mt: -1, ml: -1 }}
          control={
            <Checkbox checked={isForSeries} onChange={(_event, checked) => setForSeries(checked)} />
          }
        />
      )}
      {editing && (
        <BookingDialog
          meeting={editing}
          slot={{
            roomId: editing.roomId,
            day: editing.startTime.slice(0, 10),
            startTime: editing.startTime.slice(11, 16),
            endTime: editing.endTime.slice(11, 16),
          }}
          onClose={() => setEditing(undefined)}
        />
      )}
      {isCancelling && (
        <CancelDialog id={id} isSeries={isSeries} onClose={() => setCancelling(false)} />
      )}
    </>
  );
}
