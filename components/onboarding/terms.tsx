import Button from '@mui/material/Button';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { CataloguePicker } from '@/components/organisation/public';
import { useUser } from '@/components/ui/access';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { DepartmentField, PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { defineMessages, plural } from '@/lib/client/i18n';
import { lastDayOf, longestProbation } from '@/lib/common/contract-term';
import { hasPermission } from '@/lib/common/permissions';
import { day } from '@/lib/contract/fields';
import {
  DAILY_WAGE_LABEL,
  EMPLOYMENT_NAMES,
  EMPLOYMENT_TYPES,
  TERM_LABELS,
  WAGES,
  type JobTerms,
} from '@/lib/contract/job-terms';

const messages = defineMessages({
  zh: {
    emptyIsOpen: '不填为无固定期限',
    months: (count: number) => (count % 12 ? `${count} 个月` : `${count / 12} 年`),
    longest: (count: number) => (count ? `依法最长 ${count} 个月` : '这个期限不能约定试用期'),
    noWages: '薪资只能由有“约定薪资”角色的人查看和填写。',
  },
  en: {
    emptyIsOpen: 'Empty for open-ended',
    months: (count) => (count % 12 ? plural(count, 'month') : plural(count / 12, 'year')),
    longest: (count) => (count ? `The law allows up to ${count}` : 'This term allows none'),
    noWages: 'Only someone with the role “Agreed wages” can see and set the wage.',
  },
});

const NO_TERMS = {
  employmentType: 'regular' as JobTerms['employmentType'],
  entityId: null as string | null,
  deptId: null as string | null,
  postId: null as string | null,
  rankId: null as string | null,
  managerId: null as string | null,
  workplace: '',
  startDate: '',
  endDate: '',
  probationMonths: '0',
  wage: '',
  probationWage: '',
};

type TermsForm = typeof NO_TERMS;

/** A form's first values. */
export function termsForm(known: Partial<Record<keyof TermsForm, unknown>> = {}): TermsForm {
  const entries = Object.entries(NO_TERMS).map(([name, none]) => {
    const value = known[name as keyof TermsForm] ?? none;
    return [name, value === null ? null : String(value)];
  });
  return Object.fromEntries(entries) as TermsForm;
}

/** The fields of `jobTerms`, for a form that holds them under `terms`. */
export function TermsFields(props: {
  manager?: { id: string; name: string };
  /** Where an internship is not a choice. */
  isRegular?: boolean;
}): ReactNode {
  const [t, { locale }, { setValue }] = [useMessages(messages), useLocale(), useFormContext()];
  const seesWages = hasPermission(useUser(), [WAGES]);
  const terms = useWatch({ name: 'terms' }) as TermsForm;
  const isIntern = terms.employmentType === 'intern';
  const hasStart = day.safeParse(terms.startDate).success;
  const field = (name: keyof JobTerms): { name: string; label: string } => ({
    name: `terms.${name}`,
    label: (name === 'wage' && isIntern ? DAILY_WAGE_LABEL : TERM_LABELS[name])[locale],
  });
  const listed = (name: 'entityId' | 'postId' | 'rankId'): ReactNode => (
    <Field<string | null> {...field(name)} required={name !== 'rankId'}>
      {(control) => <CataloguePicker {...control} field={name} />}
    </Field>
  );
  const hasProbation = Number(terms.probationMonths) > 0;
  return (
    <>
      <FormRow>
        {!props.isRegular && (
          <SelectField
            {...field('employmentType')}
            required
            options={EMPLOYMENT_TYPES.map((value) => ({
              value,
              label: EMPLOYMENT_NAMES[value][locale],
            }))}
          />
        )}
        {listed('entityId')}
        <DepartmentField {...field('deptId')} required />
        <PersonField {...field('managerId')} known={props.manager && [props.manager]} />
        {listed('postId')}
        {listed('rankId')}
        <TextField {...field('workplace')} />
        <TextField {...field('startDate')} type="date" required />
      </FormRow>
      <FormRow>
        <div>
          <TextField
            {...field('endDate')}
            type="date"
            required={isIntern}
            hint={isIntern ? undefined : t.emptyIsOpen}
          />
          <Box sx={{ display: 'flex', gap: 0.5, mt: 0.5 }}>
            {(isIntern ? [3, 6] : [12, 36, 60]).map((months) => (
              <Button
                key={months}
                size="small"
                disabled={!hasStart}
                onClick={() =>
                  setValue('terms.endDate', lastDayOf(terms.startDate, months), {
                    shouldDirty: true,
                    shouldValidate: true,
                  })
                }
              >
                {t.months(months)}
              </Button>
            ))}
          </Box>
        </div>
        {(!isIntern || hasProbation) && (
          <TextField
            {...field('probationMonths')}
            inputMode="numeric"
            hint={
              hasStart
                ? t.longest(isIntern ? 0 : longestProbation(terms.startDate, terms.endDate))
                : undefined
            }
          />
        )}
      </FormRow>
      {seesWages ? (
        <FormRow>
          <TextField {...field('wage')} inputMode="decimal" />
          {hasProbation && <TextField {...field('probationWage')} inputMode="decimal" />}
        </FormRow>
      ) : (
        <Box sx={{ fontSize: 13, color: 'text.secondary' }}>{t.noWages}</Box>
      )}
    </>
  );
}
