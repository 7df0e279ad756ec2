import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RoomField } from '@/components/meetings/public';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PeopleField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { api } from '@/lib/client/api';
import type { RequestOf } from '@/lib/contract/call';
import { findClashes, saveRound } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import type { StepProps } from './step';

type Slot = RequestOf<typeof findClashes>;

function Clashes(): ReactNode {
  const t = useMessages(interviewMessages);
  const { id, day, time, minutes, panelIds } = useWatch() as Slot;
  const slot = JSON.parse(useSettled(JSON.stringify({ id, day, time, minutes, panelIds }))) as Slot;
  const enabled = findClashes.request.safeParse(slot).success;
  const list = useCall(findClashes, slot, { enabled, quiet: true, staleMs: 0 }).data?.list ?? [];
  if (list.length === 0) return null;
  return (
    <Alert severity="warning">
      <AlertTitle>{t.clashes}</AlertTitle>
      {list.map(({ userName, start, end }, at) => (
        <div key={at}>
          {userName} · {start.slice(11, 16)}–{end.slice(11, 16)}
        </div>
      ))}
    </Alert>
  );
}

export function RoundDialog({ step: { candidate, round }, finish, onClose }: StepProps): ReactNode {
  const t = useMessages(interviewMessages);
  const held = candidate.rounds.filter(({ isCancelled }) => !isCancelled);
  const before = round ?? held.at(-1);
  const hasEmail = Boolean(candidate.recruiting?.email);
  const form = useCallForm({
    schema: saveRound.request.omit({ roomId: true }),
    defaultValues: {
      candidateId: candidate.id,
      id: round?.id,
      version: round?.version,
      title: round?.title ?? t.roundName(held.length + 1),
      day: round?.start.slice(0, 10) ?? '',
      time: round?.start.slice(11, 16) ?? '',
      minutes: String(round?.minutes ?? 60),
      roomId: round?.roomId ?? '',
      place: before?.isInRoomOnly ? '' : (before?.place ?? ''),
      panelIds: round?.panel.map(({ id }) => id) ?? [],
      thenWrite: hasEmail && !round,
    },
    onSubmit: ({ thenWrite, ...values }) =>
      finish(
        api(saveRound, values, { quiet: true }).then(({ id }) =>
          thenWrite ? { templateType: 'interview', roundId: id } : undefined,
        ),
      ),
  });
  return (
    <FormDialog title={round ? t.rearrange : t.arrange} width={560} form={form} onClose={onClose}>
      <TextField name="title" label={t.round} required autoFocus />
      <FormRow columns="4fr 3fr 3fr">
        <TextField name="day" label={t.day} type="date" required />
        <TextField name="time" label={t.time} type="time" required />
        <TextField name="minutes" label={t.minutes} inputMode="numeric" required />
      </FormRow>
      <FormRow>
        <RoomField />
        <TextField name="place" label={t.place} hint={t.placeHint} />
      </FormRow>
      <PeopleField name="panelIds" label={t.panel} known={round?.panel} required />
      <Clashes />
      {hasEmail && <CheckboxField name="thenWrite" label={t.thenInvitation} />}
    </FormDialog>
  );
}
