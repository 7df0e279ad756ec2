import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import * as z from 'zod';
import { defineMessages } from '@/lib/client/i18n';
import { mailedCode } from '@/lib/contract/passes';
import { Form, SubmitButton } from './form/form';
import { TextField } from './form/text-field';
import { useCallForm } from './form/use-call-form';
import { useMessages } from './locale';
import { useAction } from './use-call';

const messages = defineMessages({
  zh: {
    willSend: (address: string) => `为确认是您本人，我们会向 ${address} 发送验证码。`,
    sent: (address: string) => `验证码已发往 ${address}，10 分钟内有效。`,
    send: '发送验证码',
    sendAgain: '重新发送',
    code: '验证码',
    haveOne: '我已收到验证码',
  },
  en: {
    willSend: (address: string) => `To be sure that it is you, we will mail a code to ${address}.`,
    sent: (address: string) => `A code is on its way to ${address}. It works for 10 minutes.`,
    send: 'Send the code',
    sendAgain: 'Send it again',
    code: 'Code',
    haveOne: 'I already have a code',
  },
});

const schema = z.object({ code: mailedCode });

interface MailedCodeProps {
  /** Where it goes, masked. */
  address: string;
  submitLabel: string;
  onSend: () => Promise<unknown>;
  /** Make the call with `quiet`: the form shows why it failed. */
  onConfirm: (code: string) => Promise<unknown>;
}

/** Asks for a code by mail, and then takes it. */
export function MailedCode({
  address,
  submitLabel,
  onSend,
  onConfirm,
}: MailedCodeProps): ReactNode {
  const t = useMessages(messages);
  const [isSent, setSent] = useState(false);
  const form = useCallForm({
    schema,
    defaultValues: { code: '' },
    onSubmit: ({ code }) => onConfirm(code),
  });
  const send = useAction(async () => {
    await onSend();
    form.reset();
    setSent(true);
  });
  return (
    <Form form={form}>
      <Typography role="status" sx={{ overflowWrap: 'anywhere' }}>
        {isSent ? t.sent(address) : t.willSend(address)}
      </Typography>
      {isSent && (
        <>
          <TextField
            name="code"
            label={t.code}
            inputMode="numeric"
            autoComplete="one-time-code"
            autoFocus
          />
          <SubmitButton size="large">{submitLabel}</SubmitButton>
        </>
      )}
      <Button
        size="large"
        variant={isSent ? 'text' : 'contained'}
        color="primary"
        loading={send.isRunning}
        onClick={() => send.run()}
      >
        {isSent ? t.sendAgain : t.send}
      </Button>
      {/* A phone may reload the page while its owner is reading their mail. */}
      {!isSent && (
        <Button variant="text" onClick={() => setSent(true)}>
          {t.haveOne}
        </Button>
      )}
    </Form>
  );
}
