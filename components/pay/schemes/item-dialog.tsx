import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { ROUNDINGS } from '@/lib/common/contributions';
import type { Read } from '@/lib/contract/call';
import {
  createPayItem,
  itemForm,
  SOURCES,
  updatePayItem,
  type payItem,
} from '@/lib/contract/pay-schemes';
import { LINE_TYPE_NAMES, LINE_TYPES } from '@/lib/contract/pay-words';
import { rateMessages } from '../rates/messages';
import { schemeMessages, SOURCE_WORDS } from './messages';

const BLANK: Read<typeof itemForm> = {
  ...{ name: '', nameEn: '', type: 'earning', source: 'formula', rounding: 'fen', sort: '55' },
  ...{ isTaxable: true, isProrated: false, isAveraged: true },
};

export function ItemDialog({
  row,
  title,
  save,
  onClose,
}: EditorProps<Read<typeof payItem>>): ReactNode {
  const [t, rates, { locale }] = [
    useMessages(schemeMessages),
    useMessages(rateMessages),
    useLocale(),
  ];
  const form = useCallForm({
    schema: itemForm,
    defaultValues: { ...BLANK, ...row },
    onSubmit(typed) {
      const values = { ...typed, isProrated: typed.isProrated && typed.source !== 'entry' };
      return save(
        row
          ? api(updatePayItem, { ...row, ...values }, { quiet: true })
          : api(createPayItem, values, { quiet: true }),
      );
    },
  });
  const [type, source] = useWatch({ control: form.control, name: ['type', 'source'] });
  const taxLabel = { earning: t.taxed, deduction: t.beforeTax }[type as string];
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="nameEn" label={t.nameEn} />
      </FormRow>
      {!row && (
        <FormRow>
          <SelectField
            name="type"
            label={t.type}
            required
            options={LINE_TYPES.map((value) => ({ value, label: LINE_TYPE_NAMES[value][locale] }))}
          />
          <SelectField
            name="source"
            label={t.source}
            required
            options={SOURCES.map((value) => ({ value, label: t[SOURCE_WORDS[value]] }))}
          />
        </FormRow>
      )}
      <div style={{ display: 'grid' }}>
        {taxLabel && !row?.key && <CheckboxField name="isTaxable" label={taxLabel} />}
        {source !== 'entry' && <CheckboxField name="isProrated" label={t.prorated} />}
        {type === 'earning' && (
          <CheckboxField name="isAveraged" label={t.averaged} hint={t.averagedHint} />
        )}
      </div>
      <FormRow>
        <SelectField
          name="rounding"
          label={t.rounding}
          required
          options={ROUNDINGS.map((value) => ({ value, label: rates[value] }))}
        />
        <TextField name="sort" label={t.sort} inputMode="numeric" />
      </FormRow>
    </FormDialog>
  );
}
