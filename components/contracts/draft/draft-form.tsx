import Alert from '@mui/material/Alert';
import { useEffect, type ReactNode } from 'react';
import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { Form, FormRow, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { Select } from '@/components/ui/select';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { api } from '@/lib/client/api';
import { longestProbation } from '@/lib/common/contract-term';
import type { ReplyOf } from '@/lib/contract/call';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_TERM_LABELS,
  isCertificate,
  type ContractTermName,
} from '@/lib/contract/contract-words';
import {
  contractForm,
  pathOfContract,
  saveContract,
  type getContractForm,
} from '@/lib/contract/contracts';
import { day } from '@/lib/contract/fields';
import { contractMessages } from '../messages';
import { useRefreshContracts } from '../parts';

type Start = ReplyOf<typeof getContractForm>;
type Values = Omit<Start['values'], 'templateId' | 'entityId' | 'probationMonths'> &
  Record<'templateId' | 'entityId' | 'probationMonths', string>;

const optionsOf = (rows: { id: string; name: string }[]): { value: string; label: string }[] =>
  rows.map(({ id, name }) => ({ value: id, label: name }));

const blanksFor = (
  { templates }: Start,
  templateId: string,
  typed: Values['blanks'],
): Values['blanks'] =>
  (templates.find(({ id }) => id === templateId)?.blanks ?? []).map((label) => ({
    label,
    value: typed.find((one) => one.label === label)?.value ?? '',
  }));

function Terms({ values: { kind, parentId }, seesWages, isOpenEndedDue }: Start): ReactNode {
  const [t, { locale }] = [useMessages(contractMessages), useLocale()];
  const [startDate, endDate, months] = useWatch<
    Values,
    ['startDate', 'endDate', 'probationMonths']
  >({ name: ['startDate', 'endDate', 'probationMonths'] });
  const named = (name: ContractTermName): { name: string; label: string } => ({
    name,
    label: CONTRACT_TERM_LABELS[name][locale],
  });
  const mayProbe = kind === 'labour' && !parentId;
  return (
    <>
      <FormRow columns="1fr 1fr 1fr">
        <TextField {...named('deptName')} />
        <TextField {...named('postName')} />
        <TextField {...named('workplace')} />
      </FormRow>
      <FormRow columns={mayProbe ? '1fr 1fr 1fr' : '1fr 1fr'}>
        <TextField
          {...named('startDate')}
          {...(kind === 'amendment' && { label: t.effectiveDate })}
          type="date"
          required
        />
        <TextField
          {...named('endDate')}
          hint={kind === 'internship' ? undefined : t.openHint}
          type="date"
        />
        {mayProbe && (
          <TextField
            {...named('probationMonths')}
            hint={
              day.safeParse(startDate).success
                ? t.longest(longestProbation(startDate, endDate))
                : undefined
            }
            inputMode="numeric"
          />
        )}
      </FormRow>
      {isOpenEndedDue && <Alert severity={endDate ? 'warning' : 'info'}>{t.openEndedDue}</Alert>}
      {seesWages ? (
        <FormRow>
          <TextField
            {...named('wage')}
            hint={{ labour: t.monthly, internship: t.daily }[kind as string]}
            inputMode="decimal"
          />
          {mayProbe && Number(months) > 0 && (
            <TextField {...named('probationWage')} hint={t.probationWageHint} inputMode="decimal" />
          )}
        </FormRow>
      ) : (
        <Alert severity="info">{t.noWages}</Alert>
      )}
    </>
  );
}

function Paperwork({ start }: { start: Start }): ReactNode {
  const [t, { locale }] = [useMessages(contractMessages), useLocale()];
  const { setValue, getValues } = useFormContext<Values>();
  const [entityId, templateId, blanks] = useWatch<Values, ['entityId', 'templateId', 'blanks']>({
    name: ['entityId', 'templateId', 'blanks'],
  });
  const sealsOf = (id: string): Start['seals'] =>
    start.seals.filter((seal) => !seal.entityId || seal.entityId === id);
  const { kind, entityId: given } = start.values;
  const isEntityFixed = given !== null && (kind === 'amendment' || isCertificate(kind));
  useEffect(
    () => setValue('blanks', blanksFor(start, templateId, getValues('blanks'))),
    [start, templateId, setValue, getValues],
  );
  const entityLabel = CONTRACT_TERM_LABELS.entityName[locale];
  return (
    <>
      {!isEntityFixed && (
        <Field<string> name="entityId" label={entityLabel} required>
          {({ id, value, onChange }) => (
            <Select
              {...{ id, value }}
              label={entityLabel}
              options={optionsOf(start.entities)}
              onChange={(next) => {
                onChange(next);
                setValue('sealId', sealsOf(next)[0]?.id ?? null);
              }}
            />
          )}
        </Field>
      )}
      <FormRow>
        <SelectField
          name="templateId"
          label={t.template}
          options={optionsOf(start.templates)}
          required
        />
        <Field<string | null> name="sealId" label={t.sealName}>
          {({ id, value, onChange }) => (
            <Select
              id={id}
              label={t.sealName}
              value={value ?? ''}
              options={[...optionsOf(sealsOf(entityId)), { value: '', label: t.onPaper }]}
              onChange={(next) => onChange(next || null)}
            />
          )}
        </Field>
      </FormRow>
      {blanks.map(({ label }, at) => (
        <TextField key={label} name={`blanks.${at}.value`} label={label} />
      ))}
    </>
  );
}

export function DraftForm({ start }: { start: Start }): ReactNode {
  const [t, { locale }, { close }] = [useMessages(contractMessages), useLocale(), useRoute()];
  const refresh = useRefreshContracts();
  const { values, templates, seals } = start;
  const templateId =
    (templates.find(({ id }) => id === values.templateId) ?? templates[0])?.id ?? '';
  const form = useCallForm<Values>({
    schema: contractForm,
    defaultValues: {
      ...values,
      templateId,
      entityId: values.entityId ?? '',
      sealId: seals.find(({ id }) => id === values.sealId)?.id ?? null,
      probationMonths: String(values.probationMonths),
      blanks: blanksFor(start, templateId, values.blanks),
    },
    async onSubmit(typed) {
      const { id } = await api(saveContract, typed, { quiet: true });
      void refresh();
      close(pathOfContract(id));
    },
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);
  const { kind } = values;
  return (
    <Page
      title={CONTRACT_KIND_NAMES[kind][locale]}
      summary={<span translate="no">{start.userName}</span>}
    >
      <Form form={form}>
        {templates.length === 0 && <Alert severity="error">{t.noTemplates}</Alert>}
        {!isCertificate(kind) && <Terms {...start} />}
        {kind === 'employment' && <TextField name="note" label={t.purpose} hint={t.purposeHint} />}
        <Paperwork start={start} />
        {kind !== 'employment' && (
          <TextField name="note" label={t.note} hint={t.noteHint} multiline />
        )}
        <SubmitButton size="large" sx={{ alignSelf: { sm: 'start' } }}>
          {t.saveDraft}
        </SubmitButton>
      </Form>
    </Page>
  );
}
