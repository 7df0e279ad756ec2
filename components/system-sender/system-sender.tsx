import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Divider from '@mui/material/Divider';
import { useState, type ReactNode } from 'react';
import {
  ConnectionResult,
  ServerFields,
  serverValues,
  type Connection,
} from '@/components/mailboxes/public';
import { useUser } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { Form, FormRow, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import {
  getSystemSender,
  removeSystemSender,
  saveSystemSender,
  systemSenderForm,
  testSystemSender,
} from '@/lib/contract/system-sender';
import { systemSenderMessages } from './messages';

type Sender = ReplyOf<typeof getSystemSender>['sender'];

/** `onTest` gives nothing when the settings are at fault, and has then marked them. */
function TestForm(props: { onTest: (to: string) => Promise<Connection | undefined> }): ReactNode {
  const t = useMessages(systemSenderMessages);
  const { email = '' } = useUser();
  const [result, setResult] = useState<Connection>();
  const form = useCallForm({
    schema: testSystemSender.request.pick({ to: true }),
    defaultValues: { to: email },
    async onSubmit({ to }) {
      setResult(undefined);
      setResult(await props.onTest(to));
    },
  });
  return (
    <Form form={form}>
      <TextField name="to" label={t.testTo} hint={t.testHint} />
      <SubmitButton variant="outlined" color="inherit" sx={{ alignSelf: 'flex-start' }}>
        {t.test}
      </SubmitButton>
      <ConnectionResult result={result} />
    </Form>
  );
}

function SenderForm({ sender }: { sender: Sender }): ReactNode {
  const t = useMessages(systemSenderMessages);
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const form = useCallForm({
    schema: systemSenderForm,
    defaultValues: {
      senderName: sender?.senderName ?? '',
      senderAddr: sender?.senderAddr ?? '',
      smtp: serverValues('smtp', sender?.smtp),
    },
    async onSubmit(values) {
      await api(saveSystemSender, values, { quiet: true });
      form.reset({ ...values, smtp: { ...values.smtp, password: '' } });
      showMessage('success', ui.saved);
      await refresh(getSystemSender);
    },
  });
  useUnsavedWork(form.formState.isDirty);

  const test = async (to: string): Promise<Connection | undefined> => {
    if (!(await form.trigger(undefined, { shouldFocus: true }))) return undefined;
    const testing = api(testSystemSender, { ...form.getValues(), to }, { quiet: true });
    return testing.catch((error: unknown) => void form.showFailure(error));
  };
  const remove = useAction(async () => {
    const question = { title: t.removeTitle, detail: t.removeDetail, action: t.remove };
    if (!(await confirm({ ...question, danger: true }))) return;
    await api(removeSystemSender, {});
    form.reset({ senderName: '', senderAddr: '', smtp: serverValues('smtp') });
    showMessage('success', t.removed);
    await refresh(getSystemSender);
  });

  return (
    <>
      <Form form={form}>
        {!sender && <Alert severity="warning">{t.none}</Alert>}
        <FormRow>
          <TextField name="senderName" label={t.senderName} required />
          <TextField name="senderAddr" label={t.senderAddr} required />
        </FormRow>
        <ServerFields protocol="smtp" hasPassword={sender?.smtp.hasPassword} />
        <Box sx={{ display: 'flex', gap: 1 }}>
          <SubmitButton>{ui.save}</SubmitButton>
          {sender && (
            <Button variant="text" color="error" onClick={() => remove.run()}>
              {t.remove}
            </Button>
          )}
        </Box>
      </Form>
      <Divider sx={{ my: 3 }} />
      <TestForm onTest={test} />
    </>
  );
}

export function SystemSender(): ReactNode {
  const t = useMessages(systemSenderMessages);
  const saved = useCall(getSystemSender, {});
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded query={saved}>{({ sender }) => <SenderForm sender={sender} />}</Loaded>
    </Page>
  );
}
