import type { ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  configForm,
  CONTRACT_NUMBER_KEY,
  createConfig,
  editContractNumber,
  updateConfig,
  type configRow,
} from '@/lib/contract/configuration';
import { configMessages } from './messages';

export type Config = Read<typeof configRow>;

function ContractNumberDialog({ row, title, save, onClose }: EditorProps<Config>): ReactNode {
  const t = useMessages(configMessages);
  const form = useCallForm({
    schema: editContractNumber.request,
    defaultValues: { contractNumber: row?.configValue ?? '' },
    onSubmit: (values) => save(api(editContractNumber, values, { quiet: true })),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <TextField name="contractNumber" label={t.value} hint={t.contractHint} required autoFocus />
    </FormDialog>
  );
}

function EntryDialog({ row, title, save, onClose }: EditorProps<Config>): ReactNode {
  const t = useMessages(configMessages);
  const {
    configName = '',
    configKey = '',
    configValue = '',
    remark = '',
    isEncrypted = false,
  } = row ?? {};
  const isOwn = row?.configType !== 'Y';
  const form = useCallForm({
    schema: configForm,
    defaultValues: { configName, configKey, configValue, remark, isEncrypted },
    onSubmit: (values) =>
      save(
        row
          ? api(updateConfig, { ...row, ...values }, { quiet: true })
          : api(createConfig, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      {isOwn && (
        <FormRow>
          <TextField name="configName" label={t.name} required autoFocus />
          <TextField name="configKey" label={t.key} required />
        </FormRow>
      )}
      <TextField name="configValue" label={t.value} multiline={isOwn} autoFocus={!isOwn} />
      {isOwn && (
        <CheckboxField name="isEncrypted" label={t.encrypt} hint={t.encryptHint} bundledOnly />
      )}
      <TextField name="remark" label={t.remark} />
    </FormDialog>
  );
}

export function ConfigDialog(props: EditorProps<Config>): ReactNode {
  return props.row?.configKey === CONTRACT_NUMBER_KEY ? (
    <ContractNumberDialog {...props} />
  ) : (
    <EntryDialog {...props} />
  );
}
