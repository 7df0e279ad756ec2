import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { DictionaryField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { previewLeaving, recordLeaving, rehireStaff } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { useStaffLabels } from '../labels';
import { staffMessages } from '../staff/messages';
import { useSaved } from '../use-saved';
import type { StaffRecord } from './sections';

interface Props {
  record: StaffRecord;
  onClose: () => void;
}

export function LeaveDialog({ record: { id, name }, onClose }: Props): ReactNode {
  const t = useMessages(staffMessages);
  const labels = useStaffLabels();
  const today = useToday();
  const saved = useSaved(onClose);
  const held = useCall(previewLeaving, { id }, { once: true }).data?.list ?? [];
  const form = useCallForm({
    schema: recordLeaving.request,
    defaultValues: {
      id,
      leaveDate: today,
      leaveReason: '',
      successorId: null,
      accessEnds: 'now' as 'now' | 'endOfDay',
    },
    onSubmit: (values) => saved(api(recordLeaving, values, { quiet: true })),
  });
  // A last day ahead is worked to its end, unless the form says otherwise.
  const followDate = (): void =>
    form.setValue('accessEnds', form.getValues('leaveDate') > today ? 'endOfDay' : 'now');

  return (
    <FormDialog
      width={560}
      title={t.leaveTitle(name)}
      submitLabel={t.leave}
      form={form}
      onClose={onClose}
    >
      <FormRow>
        <div onChange={followDate}>
          <TextField name="leaveDate" type="date" label={t.lastDay} required />
        </div>
        <SelectField
          name="accessEnds"
          label={t.accessEnds}
          required
          options={(['now', 'endOfDay'] as const).map((value) => ({ value, label: t[value] }))}
        />
        <DictionaryField
          name="leaveReason"
          label={labels.leaveReason}
          type={STAFF_DICTIONARIES.leaveReason}
        />
        <PersonField name="successorId" label={t.successor} hint={t.successorHint} />
      </FormRow>
      <Alert severity="info" role="note">
        {t.leaveEffects}
        <Box component="ul" sx={{ m: 0, pl: 2.5 }}>
          {[t.signedOut, ...held].map((line) => (
            <li key={line}>{line}</li>
          ))}
        </Box>
      </Alert>
    </FormDialog>
  );
}

export function RehireDialog({ record: { id }, onClose }: Props): ReactNode {
  const t = useMessages(staffMessages);
  const saved = useSaved(onClose);
  const form = useCallForm({
    schema: rehireStaff.request,
    defaultValues: { id, hireDate: useToday() },
    onSubmit: (values) => saved(api(rehireStaff, values, { quiet: true })),
  });
  return (
    <FormDialog width={440} title={t.rehire} form={form} onClose={onClose}>
      <TextField
        name="hireDate"
        type="date"
        label={useStaffLabels().hireDate}
        hint={t.rehireHint}
        required
      />
    </FormDialog>
  );
}
