import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import * as z from 'zod';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { OptionalSection } from '@/components/ui/form/section';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { UserPicker } from '@/components/ui/user-picker';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read, ReplyOf } from '@/lib/contract/call';
import {
  createMailbox,
  mailboxForm,
  testMailbox,
  updateMailbox,
  type mailboxSettings,
} from '@/lib/contract/mailboxes';
import { ConnectionResult } from './connection-result';
import { mailboxMessages } from './messages';
import { ProductFields } from './product-fields';
import { ProviderField } from './provider-field';
import { AFFECTED_CALLS } from './queries';
import { ServerFields, serverValues, type ServerValues } from './server-fields';

export type MailboxSettings = Read<typeof mailboxSettings>;

type Request = Omit<Required<Read<typeof mailboxForm>>, 'imap' | 'smtp'> &
  Record<'imap' | 'smtp', ServerValues | null>;
type Values = Request & Record<'hasImap' | 'hasSmtp', boolean>;

function valuesOf(mailbox: MailboxSettings | undefined): Values {
  return {
    emailName: mailbox?.emailName ?? '',
    address: mailbox?.address ?? '',
    senderName: mailbox?.senderName ?? '',
    senderIds: mailbox?.senders.map(({ id }) => id) ?? [],
    readerIds: mailbox?.readers.map(({ id }) => id) ?? [],
    products: mailbox?.products ?? [],
    hasImap: mailbox?.imap !== null,
    hasSmtp: mailbox?.smtp !== null,
    imap: serverValues('imap', mailbox?.imap),
    smtp: serverValues('smtp', mailbox?.smtp),
  };
}

function requestOf({ hasImap, hasSmtp, imap, smtp, ...rest }: Values): Request {
  return { ...rest, imap: hasImap ? imap : null, smtp: hasSmtp ? smtp : null };
}

const schema = z.preprocess(requestOf, mailboxForm);

export function MailboxDialog(props: {
  mailbox?: MailboxSettings;
  onClose: () => void;
}): ReactNode {
  const { mailbox, onClose } = props;
  const t = useMessages(mailboxMessages);
  const refresh = useRefresh();
  const [tested, setTested] = useState<ReplyOf<typeof testMailbox>>();

  const form = useCallForm({
    schema,
    defaultValues: valuesOf(mailbox),
    async onSubmit(values) {
      const request = requestOf(values);
      const saving = mailbox
        ? api(
            updateMailbox,
            { ...request, id: mailbox.id, version: mailbox.version },
            { quiet: true },
          )
        : api(createMailbox, request, { quiet: true });
      await saving.finally(() => void refresh(...AFFECTED_CALLS));
      showMessage('success', mailbox ? t.changed : t.added);
      onClose();
    },
  });

  // A result speaks only of the settings that were tested.
  const { subscribe } = form;
  useEffect(
    () => subscribe({ formState: { values: true }, callback: () => setTested(undefined) }),
    [subscribe],
  );

  const test = useAction(async () => {
    setTested(undefined);
    if (!(await form.trigger(['imap', 'smtp']))) return;
    const { imap, smtp } = requestOf(form.getValues());
    await api(testMailbox, { id: mailbox?.id, imap, smtp }, { quiet: true }).then(
      setTested,
      form.showFailure,
    );
  });

  return (
    <FormDialog
      width={680}
      title={mailbox ? t.editTitle(mailbox.emailName) : t.add}
      form={form}
      onClose={onClose}
      actions={
        form.watch(['hasImap', 'hasSmtp']).some(Boolean) && (
          <Button loading={test.isRunning} onClick={() => test.run()}>
            {t.test}
          </Button>
        )
      }
    >
      <FormRow columns="1fr 1.4fr 1fr">
        <TextField name="emailName" label={t.name} required autoFocus />
        <TextField name="address" label={t.address} required />
        <TextField name="senderName" label={t.senderName} />
      </FormRow>
      <FormRow>
        <Field<string[]> name="senderIds" label={t.senders}>
          {(control) => <UserPicker {...control} multiple known={mailbox?.senders} />}
        </Field>
        <Field<string[]> name="readerIds" label={t.readers}>
          {(control) => <UserPicker {...control} multiple known={mailbox?.readers} />}
        </Field>
      </FormRow>
      <ProviderField />
      <OptionalSection name="hasImap" title={t.imap} offNote={t.imapOff}>
        <ServerFields protocol="imap" hasPassword={mailbox?.imap?.hasPassword} />
        <ConnectionResult result={tested?.imap} />
      </OptionalSection>
      <OptionalSection name="hasSmtp" title={t.smtp} offNote={t.smtpOff}>
        <ServerFields protocol="smtp" hasPassword={mailbox?.smtp?.hasPassword} />
        <ConnectionResult result={tested?.smtp} />
      </OptionalSection>
      <ProductFields />
    </FormDialog>
  );
}
