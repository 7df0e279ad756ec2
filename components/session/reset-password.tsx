'use client';

import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { PublicPage } from '@/components/ui/public-page';
import { useLinkTo } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { CallError } from '@/lib/client/call-error';
import { checkResetLink, resetPassword } from '@/lib/contract/session';
import { sessionMessages } from './messages';
import { NewPasswordFields, withRepeat } from './new-password-fields';

const schema = withRepeat(resetPassword.request.pick({ password: true }), 'password');

function Outcome(props: { title: string; lead: string; to: string; action: string }): ReactNode {
  const linkTo = useLinkTo();
  return (
    <PublicPage title={props.title} lead={props.lead}>
      <Button size="large" variant="contained" color="primary" {...linkTo(props.to)}>
        {props.action}
      </Button>
    </PublicPage>
  );
}

/** Where a mailed or copied link leads, for a forgotten password and for a first one. */
export function ResetPassword({ token }: { token: string }): ReactNode {
  const t = useMessages(sessionMessages);
  const [isDone, setDone] = useState(false);
  const link = useCall(
    checkResetLink,
    { token },
    { enabled: token !== '' && !isDone, quiet: true },
  );
  const form = useCallForm({
    schema,
    defaultValues: { password: '', repeat: '' },
    async onSubmit({ password }) {
      await api(resetPassword, { token, password }, { quiet: true });
      setDone(true);
    },
  });

  if (isDone)
    return <Outcome title={t.doneTitle} lead={t.doneLead} to="/login" action={t.signIn} />;

  const refusal = link.error instanceof CallError && link.error.envelope && link.error.message;
  if (!token || refusal) {
    const lead = refusal || t.incompleteLink;
    return <Outcome title={t.badLinkTitle} lead={lead} to="/forgetPwd" action={t.askAgain} />;
  }

  const owner = link.data;
  return (
    <PublicPage
      title={owner?.firstPassword ? t.firstTitle : t.resetTitle}
      lead={owner && t.resetLead(owner.name, owner.loginName)}
    >
      <Form form={form}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={owner?.loginName ?? ''} />
        <NewPasswordFields name="password" autoFocus />
        <SubmitButton size="large">{t.setPassword}</SubmitButton>
      </Form>
    </PublicPage>
  );
}
