import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { setDay } from '@/lib/contract/calendar';
import { calendarMessages } from './messages';
import type { SpecialDay } from './month';
import { useCalendarSaved } from './use-calendar-saved';

const KINDS = ['usual', 'off', 'statutory', 'work'] as const;

export function DayDialog(props: {
  date: string;
  special?: SpecialDay;
  onClose: () => void;
}): ReactNode {
  const { date, special, onClose } = props;
  const t = useMessages(calendarMessages);
  const saved = useCalendarSaved(onClose);
  const form = useCallForm<{ date: string; name: string; kind: (typeof KINDS)[number] }>({
    schema: setDay.request,
    defaultValues: { date, kind: special?.kind ?? 'usual', name: special?.name ?? '' },
    onSubmit: (values) => api(setDay, values, { quiet: true }).then(saved),
  });
  return (
    <FormDialog width={380} title={date} form={form} onClose={onClose}>
      <SelectField
        name="kind"
        label={t.kind}
        required
        options={KINDS.map((value) => ({ value, label: t[value] }))}
      />
      {form.watch('kind') !== 'usual' && <TextField name="name" label={t.name} />}
    </FormDialog>
  );
}
