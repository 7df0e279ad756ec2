import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { EVENT_KINDS } from '@/lib/common/greeting-words';
import type { Read } from '@/lib/contract/call';
import {
  createLifeEvent,
  lifeEventForm,
  updateLifeEvent,
  type lifeEvent,
} from '@/lib/contract/greeting-plan';
import { greetingMessages } from '../messages';
import { eventMessages } from './messages';

export type LifeEvent = Read<typeof lifeEvent>;

export function EventDialog({ row, save, ...dialog }: EditorProps<LifeEvent>): ReactNode {
  const t = useMessages(eventMessages);
  const shared = useMessages(greetingMessages);
  const form = useCallForm({
    schema: lifeEventForm,
    defaultValues: {
      userId: row?.userId ?? null,
      kind: row?.kind ?? 'marriage',
      date: row?.date ?? '',
      greetDate: row?.greetDate ?? '',
    },
    onSubmit(values) {
      const request = { ...values, userId: values.userId ?? '' };
      return save(
        row
          ? api(updateLifeEvent, { ...request, id: row.id, version: row.version }, { quiet: true })
          : api(createLifeEvent, request, { quiet: true }),
      );
    },
  });
  const kinds = EVENT_KINDS.map((value) => ({ value, label: shared[value] }));
  return (
    <FormDialog {...dialog} form={form}>
      <PersonField
        name="userId"
        label={shared.person}
        known={row && [{ id: row.userId, name: row.userName }]}
        required
      />
      <RadioField name="kind" label={shared.type} options={kinds} />
      <FormRow>
        <TextField name="date" label={t.date} type="date" required />
        <TextField name="greetDate" label={t.greetDate} hint={t.greetDateHint} type="date" />
      </FormRow>
    </FormDialog>
  );
}
