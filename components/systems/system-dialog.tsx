import type { ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { OrderAndStatus } from '@/components/ui/form/order-and-status';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { asOnOff } from '@/components/ui/on-off';
import type { Option } from '@/components/ui/select';
import { api } from '@/lib/client/api';
import { createSystem, systemForm, updateSystem } from '@/lib/contract/systems';
import { systemMessages } from './messages';
import type { System } from './queries';

export function SystemDialog({
  row,
  types,
  title,
  save,
  onClose,
}: EditorProps<System> & { types: Option[] }): ReactNode {
  const t = useMessages(systemMessages);
  const { sysName = '', url = '', remark = '', typeId = types[0]?.value ?? '' } = row ?? {};
  const form = useCallForm({
    schema: systemForm,
    defaultValues: {
      sysName,
      url,
      remark,
      typeId,
      sort: String(row?.sort ?? 0),
      status: asOnOff(row?.status),
      isRestricted: row?.isRestricted,
    },
    onSubmit: (values) =>
      save(
        row
          ? api(updateSystem, { ...row, ...values }, { quiet: true })
          : api(createSystem, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="sysName" label={t.name} required autoFocus />
        <SelectField name="typeId" label={t.type} options={types} required />
      </FormRow>
      <TextField name="url" label={t.address} placeholder="https://" required />
      <TextField name="remark" label={t.description} />
      <CheckboxField name="isRestricted" label={t.restricted} hint={t.restrictedHint} bundledOnly />
      <OrderAndStatus />
    </FormDialog>
  );
}
