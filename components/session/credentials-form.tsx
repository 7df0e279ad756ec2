import { useState, type ReactNode } from 'react';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { PasswordField, TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { BASE_PATH } from '@/lib/common/paths';
import { credentials } from '@/lib/contract/session';
import { sessionMessages } from './messages';

export const SIGN_ON_HREF = `${BASE_PATH}/api/sso/start`;

interface CredentialsFormProps {
  lastLoginName: string;
  submitLabel: string;
  signIn: (values: { loginName: string; password: string }) => Promise<{ redirect?: string }>;
}

export function CredentialsForm(props: CredentialsFormProps): ReactNode {
  const { lastLoginName, submitLabel, signIn } = props;
  const t = useMessages(sessionMessages);
  const [isLeaving, setLeaving] = useState(false);
  const form = useCallForm({
    schema: credentials,
    defaultValues: { loginName: lastLoginName, password: '' },
    async onSubmit({ loginName, password }) {
      const { redirect } = await signIn({ loginName: loginName.trim(), password });
      setLeaving(true);
      location.assign(redirect ?? BASE_PATH);
    },
  });
  return (
    <Form form={form}>
      <TextField
        name="loginName"
        label={t.loginName}
        autoComplete="username"
        autoFocus={!lastLoginName}
      />
      <PasswordField
        name="password"
        label={t.password}
        autoComplete="current-password"
        autoFocus={Boolean(lastLoginName)}
      />
      <SubmitButton size="large" loading={isLeaving} sx={{ mt: 0.5 }}>
        {submitLabel}
      </SubmitButton>
    </Form>
  );
}
