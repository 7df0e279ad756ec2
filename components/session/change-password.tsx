import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { PasswordField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { changePassword } from '@/lib/contract/session';
import { sessionMessages } from './messages';
import { NewPasswordFields, withRepeat } from './new-password-fields';

const schema = withRepeat(changePassword.request, 'newPassword');

export function ChangePassword(): ReactNode {
  const t = useMessages(sessionMessages);
  const { loginName } = useUser();
  const { close } = useRoute();
  const form = useCallForm({
    schema,
    defaultValues: { oldPassword: '', newPassword: '', repeat: '' },
    async onSubmit({ oldPassword, newPassword }) {
      await api(changePassword, { oldPassword, newPassword }, { quiet: true });
      showMessage('success', t.changed);
      close();
    },
  });
  return (
    <Page title={t.changeTitle} lead={t.changeLead} width={440}>
      <Form form={form}>
        <input hidden readOnly autoComplete="username" value={loginName} />
        <PasswordField
          name="oldPassword"
          label={t.oldPassword}
          autoComplete="current-password"
          autoFocus
        />
        <NewPasswordFields name="newPassword" />
        <SubmitButton sx={{ alignSelf: 'flex-start' }}>{t.changeTitle}</SubmitButton>
      </Form>
    </Page>
  );
}
