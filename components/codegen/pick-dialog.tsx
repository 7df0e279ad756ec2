import type { ReactNode } from 'react';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { Picker } from '@/components/ui/picker';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { listDatabaseTables, pickTable } from '@/lib/contract/codegen';
import { codegenMessages } from './messages';

export function PickDialog(
  props: EditorProps<unknown> & { onPicked: (picked: { id: string }) => void },
): ReactNode {
  const t = useMessages(codegenMessages);
  const { data, isLoading } = useCall(listDatabaseTables, {}, { once: true });
  const choices = (data?.list ?? []).map(({ tableName, comment }) => ({
    id: tableName,
    name: tableName,
    note: comment,
  }));
  const form = useCallForm({
    schema: pickTable.request,
    defaultValues: { tableName: '' },
    async onSubmit(values) {
      const picking = api(pickTable, values, { quiet: true });
      await props.save(picking);
      props.onPicked(await picking);
    },
  });
  return (
    <FormDialog title={props.title} form={form} onClose={props.onClose}>
      <Field<string> name="tableName" label={t.table} hint={t.tableHint} required>
        {({ value, onChange, ...control }) => (
          <Picker
            {...control}
            choices={choices}
            isLoading={isLoading}
            value={value ? [value] : []}
            onChange={([name = '']) => onChange(name)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
