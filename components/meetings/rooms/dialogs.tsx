import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import {
  closeRoom,
  createRoom,
  previewClosure,
  roomForm,
  updateRoom,
} from '@/lib/contract/meeting-rooms';
import { EquipmentField } from '../booking/equipment-field';
import { clockOf } from '../booking/slot';
import { meetingMessages } from '../messages';
import type { Room } from '../timeline/lanes';
import { roomMessages } from './messages';

const HALF_HOURS = Array.from({ length: 49 }, (_, at) => clockOf(at * 30));

export function RoomDialog({ row, title, save, onClose }: EditorProps<Room>): ReactNode {
  const t = useMessages(roomMessages);
  const form = useCallForm({
    schema: roomForm,
    defaultValues: row ?? { ...roomForm.parse({ name: '-', seats: 8 }), name: '' },
    onSubmit: (values) =>
      save(
        row
          ? api(updateRoom, { ...row, ...values }, { quiet: true })
          : api(createRoom, values, { quiet: true }),
      ),
  });
  const hours = [...new Set([...HALF_HOURS, ...(row ? [row.opensAt, row.closesAt] : [])])]
    .sort()
    .map((value) => ({ value, label: value }));
  return (
    <FormDialog title={title} width={620} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="place" label={t.place} />
      </FormRow>
      <FormRow columns="repeat(4, 1fr)">
        <TextField name="seats" label={t.seats} inputMode="numeric" required />
        <SelectField name="opensAt" label={t.opensAt} options={hours} required />
        <SelectField name="closesAt" label={t.closesAt} options={hours} required />
        <TextField name="sort" label={t.sort} inputMode="numeric" />
      </FormRow>
      <EquipmentField />
      <FormRow columns="2fr 2fr 3fr">
        <TextField name="daysAhead" label={t.daysAhead} inputMode="numeric" required />
        <TextField
          name="longestMinutes"
          label={t.longestMinutes}
          hint={t.zeroIsNone}
          inputMode="numeric"
        />
        <TextField
          name="releaseMinutes"
          label={t.releaseMinutes}
          hint={t.zeroIsNever}
          inputMode="numeric"
        />
      </FormRow>
      <CheckboxField name="needsApproval" label={t.needsApproval} hint={t.needsApprovalHint} />
    </FormDialog>
  );
}

export function CloseDialog({
  room,
  onDone,
  onClose,
}: {
  room: Room;
  onDone: () => Promise<void>;
  onClose: () => void;
}): ReactNode {
  const [t, words, today] = [useMessages(roomMessages), useMessages(meetingMessages), useToday()];
  const closureOf = ({
    span,
    firstDay,
    lastDay,
  }: {
    span?: string;
    firstDay?: string;
    lastDay?: string;
  }): { id: string } => ({
    id: room.id,
    ...(span === 'forDays' && { firstDay, lastDay }),
  });
  const form = useCallForm({
    schema: closeRoom.request,
    defaultValues: { id: room.id, span: 'forDays', firstDay: today, lastDay: today, reason: '' },
    onSubmit: (values) =>
      api(closeRoom, { ...closureOf(values), reason: values.reason }, { quiet: true })
        .then(onDone)
        .then(onClose),
  });
  const values = useWatch({ control: form.control });
  const enabled = previewClosure.request.safeParse(closureOf(values)).success;
  const affected = useCall(previewClosure, closureOf(values), {
    enabled,
    quiet: true,
    staleMs: 0,
  }).data;
  return (
    <FormDialog title={t.closeTitle(room.name)} submitLabel={t.close} form={form} onClose={onClose}>
      <RadioField
        name="span"
        label={t.howLong}
        options={(['forDays', 'forGood'] as const).map((value) => ({ value, label: t[value] }))}
      />
      {values.span === 'forDays' && (
        <FormRow>
          <TextField name="firstDay" label={t.firstDay} type="date" required />
          <TextField name="lastDay" label={t.lastDay} type="date" required />
        </FormRow>
      )}
      <TextField name="reason" label={t.reason} required autoFocus />
      {affected && affected.total > 0 && (
        <Alert severity="warning">
          <AlertTitle>{t.affected(affected.total)}</AlertTitle>
          {affected.list.map(({ startTime, title, organiserName }) => (
            <div key={startTime}>
              {[startTime.slice(0, 16), title || words.privateMeeting, organiserName]
                .filter(Boolean)
                .join(' · ')}
            </div>
          ))}
        </Alert>
      )}
    </FormDialog>
  );
}
