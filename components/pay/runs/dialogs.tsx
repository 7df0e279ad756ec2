import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import type { Option } from '@/components/ui/select';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { monthAfter } from '@/lib/common/months';
import type { Read } from '@/lib/contract/call';
import {
  createRun,
  markRunPaid,
  runForm,
  saveEntry,
  setPayDate,
  type runRow,
} from '@/lib/contract/pay-runs';
import { RUN_KIND_NAMES, RUN_KINDS, runPath, type RunKind } from '@/lib/contract/pay-words';
import { runMessages } from './messages';
import { useRefreshRuns, type Run, type RunPerson } from './parts';

type Row = Read<typeof runRow>;

interface Props {
  run: Run;
  onClose: () => void;
}

/** The month after the employer's latest, paid a month after that one was. */
function nextOf(
  latest: Row[],
  entityId: string,
  today: string,
): Record<'month' | 'payDate', string> {
  const last = latest.find((run) => run.entityId === entityId && run.kind === 'regular');
  if (!last) return { month: monthAfter(today.slice(0, 7), -1), payDate: today };
  const [, date] = [last.payDate.slice(8), '01', '28'].sort();
  return {
    month: monthAfter(last.month, 1),
    payDate: `${monthAfter(last.payDate.slice(0, 7), 1)}-${date}`,
  };
}

export function NewRunDialog(props: {
  entities: Option[];
  latest: Row[];
  onClose: () => void;
}): ReactNode {
  const { entities, latest, onClose } = props;
  const [t, { locale }, today] = [useMessages(runMessages), useLocale(), useToday()];
  const [navigate, refresh] = [useNavigate(), useRefreshRuns()];
  const first = entities[0]?.value ?? '';
  const form = useCallForm({
    schema: runForm,
    defaultValues: { entityId: first, kind: 'regular' as RunKind, ...nextOf(latest, first, today) },
    async onSubmit(values) {
      const { id } = await api(createRun, values, { quiet: true });
      void refresh();
      onClose();
      navigate(runPath(id));
    },
  });
  const [entityId, kind] = useWatch({ control: form.control, name: ['entityId', 'kind'] });
  const suggest = useEffectEvent((chosen: string) => {
    const next = nextOf(latest, chosen, today);
    for (const name of ['month', 'payDate'] as const)
      if (!form.getFieldState(name).isDirty) form.setValue(name, next[name]);
  });
  useEffect(() => suggest(entityId), [entityId]);
  return (
    <FormDialog title={t.add} form={form} onClose={onClose}>
      {entities.length === 0 && <Alert severity="warning">{t.noEntities}</Alert>}
      <SelectField name="entityId" label={t.entity} options={entities} required />
      <RadioField
        name="kind"
        label={t.kind}
        hint={kind === 'extra' ? t.extraHint : undefined}
        options={RUN_KINDS.map((value) => ({ value, label: RUN_KIND_NAMES[value][locale] }))}
      />
      <FormRow>
        <TextField name="month" label={t.month} type="month" placeholder="2026-07" required />
        <TextField name="payDate" label={t.payDate} hint={t.payDateHint} type="date" required />
      </FormRow>
    </FormDialog>
  );
}

export function PayDateDialog({ run, onClose }: Props): ReactNode {
  const [t, refresh] = [useMessages(runMessages), useRefreshRuns()];
  const form = useCallForm({
    schema: setPayDate.request,
    defaultValues: { id: run.id, version: run.version, payDate: run.payDate },
    onSubmit: (values) => api(setPayDate, values, { quiet: true }).then(refresh).then(onClose),
  });
  return (
    <FormDialog title={t.changeDate} width={400} form={form} onClose={onClose}>
      <TextField name="payDate" label={t.payDate} hint={t.payDateHint} type="date" required />
    </FormDialog>
  );
}

export function PaidDialog({ run, onClose }: Props): ReactNode {
  const [t, refresh, today] = [useMessages(runMessages), useRefreshRuns(), useToday()];
  const form = useCallForm({
    schema: markRunPaid.request,
    defaultValues: { id: run.id, paidOn: run.payDate < today ? run.payDate : today },
    onSubmit: (values) => api(markRunPaid, values, { quiet: true }).then(refresh).then(onClose),
  });
  const [paidOn, month] = [
    useWatch({ control: form.control, name: 'paidOn' }),
    run.payDate.slice(0, 7),
  ];
  return (
    <FormDialog title={t.pay} width={440} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.payLead}</Typography>
      <TextField name="paidOn" label={t.paidOn} type="date" required />
      {paidOn && !paidOn.startsWith(month) && (
        <Alert severity="warning">{t.otherMonth(month)}</Alert>
      )}
    </FormDialog>
  );
}

export function EntryDialog({ run, person, onClose }: Props & { person: RunPerson }): ReactNode {
  const [t, refresh] = [useMessages(runMessages), useRefreshRuns()];
  const was = Object.fromEntries(run.fields.map(({ key }) => [key, person.values[key] ?? '']));
  const form = useCallForm({
    schema: saveEntry.request,
    defaultValues: {
      id: run.id,
      userId: person.id,
      values: was,
      note: person.note,
      isLeftOut: person.isLeftOut,
    },
    onSubmit: (values) =>
      api(saveEntry, { ...values, was }, { quiet: true })
        .finally(refresh)
        .then(onClose),
  });
  const gridTemplateColumns = { xs: '1fr 1fr', sm: 'repeat(3, 1fr)' };
  return (
    <FormDialog title={t.enterFor(person.name)} width={720} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.enterLead}</Typography>
      <Box sx={{ display: 'grid', gridTemplateColumns, gap: 1.5 }}>
        {run.fields.map(({ key, label }, at) => (
          <TextField key={key} name={`values.${key}`} label={label} autoFocus={at === 0} />
        ))}
      </Box>
      <TextField name="note" label={t.note} hint={t.noteHint} />
      <CheckboxField name="isLeftOut" label={t.leaveOutLabel} />
    </FormDialog>
  );
}
