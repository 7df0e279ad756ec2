import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { CataloguePicker } from '@/components/organisation/public';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { DepartmentField, PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { asOnOff } from '@/components/ui/on-off';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import { EMPLOYMENT_NAMES, EMPLOYMENT_TYPES, TERM_LABELS } from '@/lib/contract/job-terms';
import {
  createOpening,
  openingForm,
  updateOpening,
  type openingRow,
} from '@/lib/contract/openings';
import { interviewMessages } from '../messages';

export type Opening = Read<typeof openingRow>;

const QUIET = { quiet: true };

export function OpeningDialog({ row, title, save, onClose }: EditorProps<Opening>): ReactNode {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  const {
    entityId = null,
    deptId = null,
    postId = null,
    rankId = null,
    managerId = null,
  } = row ?? {};
  const form = useCallForm({
    schema: openingForm,
    defaultValues: {
      ...{ entityId, deptId, postId, rankId, managerId },
      title: row?.title ?? '',
      headcount: String(row?.headcount ?? 1),
      description: row?.description ?? '',
      status: asOnOff(String(row?.status)),
      employmentType: row?.employmentType ?? 'regular',
      workplace: row?.workplace ?? '',
    },
    onSubmit: (values) =>
      save(
        row
          ? api(updateOpening, { ...values, id: row.id, version: row.version }, QUIET)
          : api(createOpening, values, QUIET),
      ),
  });
  const field = (name: keyof typeof TERM_LABELS): { name: string; label: string } => ({
    name,
    label: TERM_LABELS[name][locale],
  });
  const listed = (name: 'entityId' | 'postId' | 'rankId'): ReactNode => (
    <Field<string | null> {...field(name)}>
      {(control) => <CataloguePicker {...control} field={name} />}
    </Field>
  );
  return (
    <FormDialog title={title} width={640} form={form} onClose={onClose}>
      <FormRow columns="2fr 1fr 1fr">
        <TextField name="title" label={t.openingTitle} required autoFocus />
        <TextField name="headcount" label={t.headcount} inputMode="numeric" required />
        <SelectField
          name="status"
          label={t.state}
          required
          options={[
            { value: '0', label: t.open },
            { value: '1', label: t.closed },
          ]}
        />
      </FormRow>
      <TextField
        name="description"
        label={t.description}
        hint={t.descriptionHint}
        multiline
        minRows={3}
        maxRows={10}
      />
      <Typography variant="body2" color="textSecondary">
        {t.termsHint}
      </Typography>
      <FormRow>
        <SelectField
          {...field('employmentType')}
          required
          options={EMPLOYMENT_TYPES.map((value) => ({
            value,
            label: EMPLOYMENT_NAMES[value][locale],
          }))}
        />
        {listed('entityId')}
        <DepartmentField {...field('deptId')} />
        <PersonField
          {...field('managerId')}
          known={row && managerId ? [{ id: managerId, name: row.managerName }] : []}
        />
        {listed('postId')}
        {listed('rankId')}
        <TextField {...field('workplace')} />
      </FormRow>
    </FormDialog>
  );
}
