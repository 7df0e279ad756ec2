import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import type { Option } from '@/components/ui/select';
import type { EntryDraft } from '@/lib/contract/entry-form';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { formMessages } from './form-messages';

export type Choices = Record<'idType' | 'sex' | 'degree', Option[]>;

const PLAIN = [
  'birthDate',
  'mobile',
  'address',
  'emergencyName',
  'emergencyRelation',
  'emergencyPhone',
  'bankName',
  'bankAccount',
  'careerStartDate',
] as const;

function lines(rows: string[][]): ReactNode {
  if (rows.length === 0) return null;
  return rows.map((parts, at) => <Box key={at}>{parts.filter(Boolean).join(' · ')}</Box>);
}

/** A form as it was sent. */
export function FormFacts({ form, choices }: { form: EntryDraft; choices: Choices }): ReactNode {
  const [t, { locale }] = [useMessages(formMessages), useLocale()];
  const word = (list: keyof Choices, code: string): string =>
    choices[list].find(({ value }) => value === code)?.label ?? code;
  return (
    <Facts
      isRoomy
      items={[
        [STAFF_LABELS.name[locale], form.name],
        [STAFF_LABELS.idType[locale], word('idType', form.idType)],
        [STAFF_LABELS.idNumber[locale], form.idNumber],
        [STAFF_LABELS.sex[locale], word('sex', form.sex)],
        ...PLAIN.map((name): [string, string] => [STAFF_LABELS[name][locale], form[name]]),
        [
          t.education,
          lines(
            form.education.map((one) => [
              one.school,
              one.major,
              word('degree', one.degree),
              one.graduationDate,
            ]),
          ),
        ],
        [
          t.jobs,
          lines(
            form.jobs.map((one) => [one.employer, one.title, `${one.startDate} – ${one.endDate}`]),
          ),
        ],
        [t.children, lines(form.children.map((one) => [one.name, one.birthDate]))],
      ]}
    />
  );
}
