import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import {
  BANK_FIELDS,
  claimSettings,
  getClaimSettings,
  MOST_BANK_COLUMNS,
  updateClaimSettings,
} from '@/lib/contract/claim-settings';
import { settingsMessages } from './messages';
import { Rows } from './rows';

function ColumnFields({ path }: { path: string }): ReactNode {
  const t = useMessages(settingsMessages);
  const isFixed = useWatch({ name: `${path}.field` }) === 'fixed';
  return (
    <>
      <TextField name={`${path}.heading`} label={t.heading} required />
      <SelectField
        name={`${path}.field`}
        label={t.field}
        options={BANK_FIELDS.map((value) => ({ value, label: t[value] }))}
        required
      />
      {isFixed && <TextField name={`${path}.text`} label={t.text} />}
    </>
  );
}

export function SettingsDialog(props: {
  settings: ReplyOf<typeof getClaimSettings>;
  onClose: () => void;
}): ReactNode {
  const [t, ui, refresh] = [useMessages(settingsMessages), useMessages(uiMessages), useRefresh()];
  const { version, maxAgeDays, bankColumns } = props.settings;
  const form = useCallForm({
    schema: claimSettings,
    defaultValues: { version, maxAgeDays, bankColumns },
    async onSubmit(values) {
      await api(updateClaimSettings, values, { quiet: true }).finally(() =>
        refresh(getClaimSettings),
      );
      showMessage('success', ui.saved);
      props.onClose();
    },
  });
  return (
    <FormDialog title={t.more} width={620} form={form} onClose={props.onClose}>
      <TextField
        name="maxAgeDays"
        label={t.maxAgeDays}
        hint={t.maxAgeHint}
        inputMode="numeric"
        required
      />
      <Rows
        name="bankColumns"
        label={t.bankColumns}
        hint={t.bankHint}
        addLabel={t.addColumn}
        blank={{ heading: '', field: 'fixed', text: '' }}
        most={MOST_BANK_COLUMNS}
        isOrdered
      >
        {(path) => <ColumnFields path={path} />}
      </Rows>
    </FormDialog>
  );
}
