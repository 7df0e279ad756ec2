import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as z from 'zod';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PeopleField } from '@/components/ui/form/picker-fields';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import { day, optionalDay, requiredLine } from '@/lib/contract/fields';
import {
  REPEAT_NAMES,
  REPEATS,
  SCOPES,
  type Repeat,
  type Scope,
} from '@/lib/contract/meeting-words';
import {
  createMeeting,
  updateMeeting,
  type meeting as meetingSchema,
} from '@/lib/contract/meetings';
import { meetingMessages } from '../messages';
import { useRefreshMeetings } from '../use-refresh-meetings';
import { bookingMessages } from './messages';
import { Outlook } from './outlook';
import { RoomField } from './room-field';
import { timesOf, type Slot } from './slot';

const schema = createMeeting.request.extend({
  roomId: z.string().min(1),
  day,
  startTime: requiredLine(5),
  endTime: requiredLine(5),
  until: optionalDay,
});

export interface BookingDialogProps {
  slot: Slot;
  /** The one to change. */
  meeting?: Read<typeof meetingSchema>;
  onClose: () => void;
}

function Repeating(): ReactNode {
  const [t, words, { locale }] = [
    useMessages(bookingMessages),
    useMessages(meetingMessages),
    useLocale(),
  ];
  const repeat = useWatch({ name: 'repeat' }) as Repeat;
  return (
    <>
      <FormRow>
        <SelectField
          name="repeat"
          label={words.repeat}
          required
          hint={repeat === 'monthly' ? t.monthlyHint : undefined}
          options={REPEATS.map((value) => ({ value, label: REPEAT_NAMES[value][locale] }))}
        />
        {repeat !== 'none' && <TextField name="until" label={t.until} type="date" required />}
      </FormRow>
      {repeat !== 'none' && repeat !== 'workdays' && (
        <CheckboxField name="skipsDaysOff" label={t.skipsDaysOff} />
      )}
    </>
  );
}

export function BookingDialog({ slot, meeting, onClose }: BookingDialogProps): ReactNode {
  const [t, words, ui] = [
    useMessages(bookingMessages),
    useMessages(meetingMessages),
    useMessages(uiMessages),
  ];
  const refresh = useRefreshMeetings();
  const guests = meeting?.attendees.filter(({ isOrganiser }) => !isOrganiser) ?? [];
  const { title = '', agenda = '', link = '', isPrivate = false } = meeting ?? {};
  const form = useCallForm({
    schema,
    defaultValues: {
      ...{ ...slot, title, agenda, link, isPrivate, attendeeIds: guests.map(({ id }) => id) },
      ...{ repeat: 'none' as Repeat, until: '', skipsDaysOff: true, skipsClashes: false },
      scope: (meeting?.isReturned ? 'all' : 'one') as Scope,
      choices: {},
    },
    async onSubmit(values) {
      const request = { ...values, ...timesOf(values), until: values.until || undefined };
      const saving = meeting
        ? api(
            updateMeeting,
            { ...request, id: meeting.id, version: meeting.version },
            { quiet: true },
          )
        : api(createMeeting, request, { quiet: true });
      const { state } = await saving.finally(refresh);
      showMessage('success', state === 'pending' ? t.asked : meeting ? ui.saved : t.booked);
      onClose();
    },
  });
  return (
    <FormDialog
      title={meeting ? t.editTitle : words.book}
      submitLabel={meeting ? undefined : t.book}
      width={600}
      form={form}
      onClose={onClose}
    >
      <TextField name="title" label={words.title} required autoFocus />
      <RoomField required />
      <FormRow columns="4fr 3fr 3fr">
        <TextField name="day" label={t.day} type="date" required />
        <TextField name="startTime" label={t.from} type="time" required />
        <TextField name="endTime" label={t.to} type="time" required />
      </FormRow>
      {!meeting && <Repeating />}
      {meeting && meeting.repeat !== 'none' && (
        <RadioField
          name="scope"
          label={words.scope}
          options={SCOPES.map((value) => ({ value, label: words[value] }))}
        />
      )}
      <PeopleField name="attendeeIds" label={words.attendees} known={guests} />
      <Outlook id={meeting?.id} returnedId={meeting?.isReturned ? meeting.requestId : undefined} />
      <TextField name="agenda" label={words.agenda} multiline minRows={2} maxRows={8} />
      <TextField name="link" label={words.link} type="url" />
      <CheckboxField name="isPrivate" label={t.isPrivate} />
    </FormDialog>
  );
}
