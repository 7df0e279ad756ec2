import type { ReactNode } from 'react';
import * as z from 'zod';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  categoryForm,
  createCategory,
  MOST_EXCEPTIONS,
  UNITS,
  updateCategory,
  type category,
} from '@/lib/contract/claim-settings';
import { settingsMessages } from './messages';
import { Rows } from './rows';

type Category = Read<typeof category>;
type Values = Omit<Category, 'id' | 'version'>;

const NEW: Values = {
  name: '',
  nameEn: '',
  unit: 'line',
  limit: '',
  exceptions: [],
  isStrict: false,
  needsInvoice: true,
  isOn: true,
  sort: 100,
};

/** A select gives '' for "none". */
const sendable = (values: Values): Values => ({
  ...values,
  exceptions: values.exceptions.map((one) => ({ ...one, rankId: one.rankId || null })),
});

export function CategoryDialog(
  props: EditorProps<Category> & { ranks: { id: string; name: string }[] },
): ReactNode {
  const { row, title, save, onClose, ranks } = props;
  const t = useMessages(settingsMessages);
  const form = useCallForm<Values>({
    schema: z.preprocess(sendable, categoryForm),
    defaultValues: row ?? NEW,
    onSubmit: (values) =>
      save(
        row
          ? api(updateCategory, { ...row, ...sendable(values) }, { quiet: true })
          : api(createCategory, sendable(values), { quiet: true }),
      ),
  });
  const rankOptions = ranks.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <FormDialog title={title} width={600} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="nameEn" label={t.nameEn} />
      </FormRow>
      <FormRow columns="1fr 1fr 1fr">
        <TextField name="limit" label={t.limit} placeholder={t.noLimit} inputMode="decimal" />
        <SelectField
          name="unit"
          label={t.unit}
          options={UNITS.map((value) => ({ value, label: t[value] }))}
          required
        />
        <TextField name="sort" label={t.sort} inputMode="numeric" />
      </FormRow>
      <Rows
        name="exceptions"
        label={t.exceptions}
        hint={t.exceptionsHint}
        addLabel={t.addException}
        blank={{ rankId: '', city: '', limit: '' }}
        most={MOST_EXCEPTIONS}
      >
        {(path) => (
          <>
            <SelectField name={`${path}.rankId`} label={t.rank} options={rankOptions} />
            <TextField name={`${path}.city`} label={t.city} />
            <TextField name={`${path}.limit`} label={t.limit} inputMode="decimal" required />
          </>
        )}
      </Rows>
      <div>
        <CheckboxField name="isStrict" label={t.isStrict} />
        <CheckboxField name="needsInvoice" label={t.needsInvoice} />
        <CheckboxField name="isOn" label={t.isOn} />
      </div>
    </FormDialog>
  );
}
