import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { useState, type ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { UserPicker } from '@/components/ui/user-picker';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import { sendMessage, type MessageType } from '@/lib/contract/messages';
import { messageTexts } from './messages';

const BLANK = {
  userIds: [] as string[],
  everyone: false,
  title: '',
  content: '',
  type: 'info' as MessageType,
};

export function SendDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(messageTexts);
  const [requestKey] = useState(newRequestKey);
  const form = useCallForm({
    schema: sendMessage.request,
    defaultValues: BLANK,
    async onSubmit(values) {
      const { recipients } = await api(sendMessage, { ...values, requestKey }, { quiet: true });
      showMessage('success', t.sent(recipients));
      onClose();
    },
  });
  const { value: isForEveryone, onChange: setForEveryone } = useController({
    control: form.control,
    name: 'everyone',
  }).field;
  const manners = (['info', 'error', 'window'] as const).map((value) => ({
    value,
    label: t[value],
  }));

  return (
    <FormDialog title={t.send} submitLabel={t.submit} form={form} onClose={onClose}>
      <FormControlLabel
        label={t.everyone}
        control={<Checkbox checked={isForEveryone} onChange={(_, on) => setForEveryone(on)} />}
      />
      {!isForEveryone && (
        <Field<string[]> name="userIds" label={t.recipients} required>
          {(control) => <UserPicker {...control} multiple />}
        </Field>
      )}
      <TextField name="title" label={t.subject} />
      <TextField name="content" label={t.content} required multiline minRows={4} />
      <Field<string> name="type" label={t.manner}>
        {({ id, value, onChange }) => (
          <Select id={id} label={t.manner} value={value} options={manners} onChange={onChange} />
        )}
      </Field>
    </FormDialog>
  );
}
