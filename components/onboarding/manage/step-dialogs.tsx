import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { ENTRY_STATE_NAMES } from '@/lib/contract/entry-states';
import { endEntry, joinEntry, returnEntry } from '@/lib/contract/onboarding';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { entryMessages } from './messages';
import { useWrite, type Entry } from './parts';

interface Props {
  entry: Entry;
  onClose: () => void;
}

const QUIET = { quiet: true };
const ENDINGS = ['withdrawn', 'noShow'] as const;

export function ReturnDialog({ entry: { id, version }, onClose }: Props): ReactNode {
  const [t, write] = [useMessages(entryMessages), useWrite()];
  const form = useCallForm({
    schema: returnEntry.request,
    defaultValues: { id, version, reason: '' },
    onSubmit: (values) => write(api(returnEntry, values, QUIET)).then(onClose),
  });
  return (
    <FormDialog title={t.return} submitLabel={t.return} form={form} onClose={onClose}>
      <TextField
        name="reason"
        label={t.returnReason}
        hint={t.returnHint}
        required
        autoFocus
        multiline
        minRows={3}
      />
    </FormDialog>
  );
}

export function EndDialog({ entry: { id }, onClose }: Props): ReactNode {
  const [t, { locale }, write] = [useMessages(entryMessages), useLocale(), useWrite()];
  const form = useCallForm({
    schema: endEntry.request,
    defaultValues: { id, state: 'withdrawn' as (typeof ENDINGS)[number], reason: '' },
    onSubmit: (values) => write(api(endEntry, values, QUIET)).then(onClose),
  });
  return (
    <FormDialog title={t.end} form={form} onClose={onClose}>
      <SelectField
        name="state"
        label={t.ending}
        required
        options={ENDINGS.map((value) => ({ value, label: ENTRY_STATE_NAMES[value][locale] }))}
      />
      <TextField name="reason" label={t.reason} />
    </FormDialog>
  );
}

export function JoinDialog({ entry, onClose }: Props): ReactNode {
  const [t, { locale }, write] = [useMessages(entryMessages), useLocale(), useWrite()];
  const { id, version, known, suggested } = entry;
  const form = useCallForm({
    schema: joinEntry.request,
    defaultValues: {
      id,
      version,
      loginName: '',
      staffNo: '',
      email: '',
      ...suggested,
      isSame: false,
    },
    onSubmit: ({ isSame, ...values }) =>
      write(
        api(joinEntry, { ...values, rehireId: isSame ? known?.id : undefined }, QUIET),
        t.joined,
      ).then(onClose),
  });
  return (
    <FormDialog title={t.join} submitLabel={t.join} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.joinLead}</Typography>
      <FormRow>
        <TextField name="loginName" label={STAFF_LABELS.loginName[locale]} required />
        <TextField name="staffNo" label={STAFF_LABELS.staffNo[locale]} />
      </FormRow>
      <TextField name="email" type="email" label={t.workEmail} />
      {known?.hasLeft && <CheckboxField name="isSame" label={t.samePerson(known.name)} />}
    </FormDialog>
  );
}
