import SwapHorizOutlined from '@mui/icons-material/SwapHorizOutlined';
import Alert from '@mui/material/Alert';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview, useRequestForm } from '@/components/approvals/apply/public';
import { CataloguePicker } from '@/components/organisation/public';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { DepartmentField, PersonField } from '@/components/ui/form/picker-fields';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import {
  getPresentJob,
  jobChangePath,
  requestTransfer,
  TRANSFER_TYPES,
  transferForm,
  TYPE_NAMES,
  type JobField,
} from '@/lib/contract/job-changes';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { changeMessages } from './messages';
import { Started, useRefreshChanges, type Start } from './parts';

function Filling({ kindId, from, id }: Start): ReactNode {
  const [t, { locale }, refresh] = [useMessages(changeMessages), useLocale(), useRefreshChanges()];
  const { deptId = null, postId = null, rankId = null, day = '', reason = '' } = from ?? {};
  const form = useRequestForm({
    schema: transferForm,
    defaultValues: {
      ...{ deptId, postId, rankId, day, reason },
      userId: from?.subject.id ?? null,
      managerId: from?.manager?.id ?? null,
      type: from?.type === 'promotion' ? ('promotion' as const) : ('transfer' as const),
    },
    send: (values) => api(requestTransfer, { ...values, id }, { quiet: true }).finally(refresh),
    pathOf: jobChangePath,
  });
  const [userId, type, chosenDay] = useWatch({
    control: form.control,
    name: ['userId', 'type', 'day'],
  });
  const present = useCall(
    getPresentJob,
    { userId: userId ?? '' },
    { enabled: Boolean(userId), quiet: true },
  );
  const field = (name: JobField): { name: string; label: string; hint?: string } => ({
    name,
    label: STAFF_LABELS[name][locale],
    hint: present.data && t.now(present.data.names[name] || '—'),
  });
  const values = { type: TYPE_NAMES[type].zh, day: chosenDay };
  const route =
    present.data && userId ? (
      <RoutePreview kindId={kindId} id={id} subjectId={userId} values={values} />
    ) : (
      <div />
    );
  return (
    <RequestForm form={form} route={route}>
      <FormRow>
        <PersonField
          name="userId"
          label={t.person}
          hint={t.personHint}
          known={from && [from.subject]}
          required
        />
        <TextField name="day" label={t.day} hint={t.dayHint} type="date" required />
      </FormRow>
      {present.error && <Alert severity="error">{messageOf(present.error)}</Alert>}
      <RadioField
        name="type"
        label={t.type}
        options={TRANSFER_TYPES.map((value) => ({ value, label: TYPE_NAMES[value][locale] }))}
      />
      <Typography variant="body2" color="textSecondary">
        {t.fillChanges}
      </Typography>
      <FormRow>
        <DepartmentField {...field('deptId')} />
        <PersonField {...field('managerId')} known={from?.manager && [from.manager]} />
        {(['postId', 'rankId'] as const).map((name) => (
          <Field<string | null> key={name} {...field(name)}>
            {(control) => <CataloguePicker {...control} field={name} />}
          </Field>
        ))}
      </FormRow>
      <TextField name="reason" label={t.reason} required multiline minRows={3} maxRows={10} />
    </RequestForm>
  );
}

export function AskForTransfer(): ReactNode {
  const t = useMessages(changeMessages);
  const notYours = (
    <EmptyState icon={<SwapHorizOutlined />} title={t.notYours} detail={t.notYoursDetail} />
  );
  return (
    <Page title={t.transfer} width={1000}>
      <Started kind="transfer">
        {(start) => (start.isForOthers ? <Filling {...start} /> : notYours)}
      </Started>
    </Page>
  );
}
