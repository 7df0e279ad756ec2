import Add from '@mui/icons-material/Add';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, type ReactNode } from 'react';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { IconAction } from '@/components/ui/icon-action';
import { useLocale, useMessages } from '@/components/ui/locale';
import { passesLuhn, plainNumber, readResidentId } from '@/lib/common/personal-numbers';
import { MOST_JOBS, type EntryDraft } from '@/lib/contract/entry-form';
import { RESIDENT_ID, STAFF_LABELS } from '@/lib/contract/staff-fields';
import type { Choices } from '../form-facts';
import { formMessages } from '../form-messages';
import { hireMessages } from './messages';
import { Part } from './part';

const LISTS = {
  education: { most: 10, empty: { school: '', major: '', degree: '', graduationDate: '' } },
  jobs: { most: MOST_JOBS, empty: { employer: '', title: '', startDate: '', endDate: '' } },
  children: { most: 20, empty: { name: '', birthDate: '' } },
};

function Rows(props: {
  list: keyof typeof LISTS;
  children: (path: string) => ReactNode;
}): ReactNode {
  const t = useMessages(hireMessages);
  const { fields, append, remove } = useFieldArray({ name: `form.${props.list}` });
  const { most, empty } = LISTS[props.list];
  return (
    <>
      {fields.map(({ id }, at) => (
        <Box
          key={id}
          sx={{
            display: 'grid',
            gridTemplateColumns: 'minmax(0, 1fr) auto',
            gap: 0.5,
            p: 1.5,
            pr: 0.5,
            borderRadius: 1,
            bgcolor: 'action.hover',
          }}
        >
          <FormRow>{props.children(`form.${props.list}.${at}`)}</FormRow>
          <div>
            <IconAction label={t.removeRow} onClick={() => remove(at)}>
              <DeleteOutlined />
            </IconAction>
          </div>
        </Box>
      ))}
      <Button
        startIcon={<Add />}
        disabled={fields.length >= most}
        onClick={() => append(empty)}
        sx={{ alignSelf: 'start' }}
      >
        {t.add}
      </Button>
    </>
  );
}

/** A resident ID tells the date of birth and the sex, so neither is typed. */
function useToldById(): void {
  const { setValue, getValues } = useFormContext();
  const [idType, idNumber] = useWatch({ name: ['form.idType', 'form.idNumber'] }) as [
    string,
    string,
  ];
  const { birthDate, isMale } =
    (idType === RESIDENT_ID && readResidentId(plainNumber(idNumber))) || {};
  useEffect(() => {
    if (!birthDate || birthDate === getValues('form.birthDate')) return;
    setValue('form.birthDate', birthDate, { shouldValidate: true });
    setValue('form.sex', isMale ? '0' : '1', { shouldValidate: true });
  }, [birthDate, isMale, getValues, setValue]);
}

export function FormParts({ choices }: { choices: Choices }): ReactNode {
  const [t, parts, { locale }] = [
    useMessages(hireMessages),
    useMessages(formMessages),
    useLocale(),
  ];
  useToldById();
  const field = (name: Exclude<keyof EntryDraft, 'jobs'>): { name: string; label: string } => ({
    name: `form.${name}`,
    label: STAFF_LABELS[name][locale],
  });
  const account = plainNumber(useWatch({ name: 'form.bankAccount' }) as string);
  const isDoubtful = /^\d{13,}$/.test(account) && !passesLuhn(account);
  return (
    <>
      <Part title={parts.identity}>
        <FormRow>
          <TextField {...field('name')} required autoComplete="name" />
          <SelectField {...field('idType')} required options={choices.idType} />
          <TextField {...field('idNumber')} required />
          <TextField {...field('birthDate')} required type="date" />
          <SelectField {...field('sex')} required options={choices.sex} />
        </FormRow>
      </Part>
      <Part title={parts.contact}>
        <FormRow>
          <TextField {...field('mobile')} required type="tel" autoComplete="tel" />
          <TextField {...field('address')} required autoComplete="street-address" />
          <TextField {...field('emergencyName')} required />
          <TextField {...field('emergencyPhone')} required type="tel" />
          <TextField {...field('emergencyRelation')} />
        </FormRow>
      </Part>
      <Part title={parts.bank} hint={t.bankHint}>
        <FormRow>
          <TextField {...field('bankName')} />
          <TextField
            {...field('bankAccount')}
            inputMode="numeric"
            hint={isDoubtful ? t.notACard : undefined}
          />
        </FormRow>
      </Part>
      <Part title={parts.education}>
        <Rows list="education">
          {(path) => (
            <>
              <TextField name={`${path}.school`} label={parts.school} required />
              <TextField name={`${path}.major`} label={parts.major} />
              <SelectField name={`${path}.degree`} label={parts.degree} options={choices.degree} />
              <TextField name={`${path}.graduationDate`} label={parts.graduationDate} type="date" />
            </>
          )}
        </Rows>
      </Part>
      <Part title={parts.jobs}>
        <TextField {...field('careerStartDate')} type="date" hint={t.careerHint} />
        <Rows list="jobs">
          {(path) => (
            <>
              <TextField name={`${path}.employer`} label={parts.employer} required />
              <TextField name={`${path}.title`} label={parts.jobTitle} />
              <TextField name={`${path}.startDate`} label={parts.from} type="date" required />
              <TextField name={`${path}.endDate`} label={parts.to} type="date" />
            </>
          )}
        </Rows>
      </Part>
      <Part title={parts.children} hint={t.childrenHint}>
        <Rows list="children">
          {(path) => (
            <>
              <TextField name={`${path}.name`} label={STAFF_LABELS.name[locale]} required />
              <TextField
                name={`${path}.birthDate`}
                label={STAFF_LABELS.birthDate[locale]}
                type="date"
                required
              />
            </>
          )}
        </Rows>
      </Part>
    </>
  );
}
