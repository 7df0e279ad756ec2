'use client';

import { useState, type ReactNode } from 'react';
import * as z from 'zod';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { PublicPage } from '@/components/ui/public-page';
import { AppLink } from '@/components/ui/route';
import { api } from '@/lib/client/api';
import { requiredLine } from '@/lib/contract/fields';
import { sendResetLink } from '@/lib/contract/session';
import { sessionMessages } from './messages';

const schema = z.object({ loginName: requiredLine(254) });

export function ForgotPassword({ lastLoginName }: { lastLoginName: string }): ReactNode {
  const t = useMessages(sessionMessages);
  const [isSent, setSent] = useState(false);
  const form = useCallForm({
    schema,
    defaultValues: { loginName: lastLoginName },
    async onSubmit(values) {
      const loginName = values.loginName.trim();
      const email = loginName.includes('@') ? loginName : '';
      await api(sendResetLink, { loginName, email }, { quiet: true });
      setSent(true);
    },
  });

  return (
    <PublicPage
      title={isSent ? t.sentTitle : t.forgotTitle}
      lead={isSent ? t.sentLead : t.forgotLead}
    >
      {!isSent && (
        <Form form={form}>
          <TextField
            name="loginName"
            label={t.loginNameOrAddress}
            autoComplete="username"
            autoFocus
          />
          <SubmitButton size="large">{t.sendLink}</SubmitButton>
        </Form>
      )}
      <AppLink to="/login" sx={{ alignSelf: 'center' }}>
        {t.backToSignIn}
      </AppLink>
    </PublicPage>
  );
}
