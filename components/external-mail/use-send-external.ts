import { useRef, useState } from 'react';
import { deliveryMessages } from '@/components/ui/delivery-status';
import { useMessages } from '@/components/ui/locale';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { CallError, hasErrno, messageOf } from '@/lib/client/call-error';
import { notify } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import type { RequestOf } from '@/lib/contract/call';
import { Errno } from '@/lib/contract/errno';
import { listExternalMail, sendExternalMail } from '@/lib/contract/external-mail';
import { listUnusableAddresses } from '@/lib/contract/mail-contacts';
import { externalMessages } from './messages';

export interface Outcome {
  reachedAll: boolean;
}

interface Sender {
  /** Says how it went. It resolves to nothing when nobody got the mail. */
  send: (mail: RequestOf<typeof sendExternalMail>) => Promise<Outcome | undefined>;
  isSending: boolean;
}

export function useSendExternal(): Sender {
  const t = useMessages(externalMessages);
  const statusNames = useMessages(deliveryMessages);
  const refresh = useRefresh();
  const [isSending, setSending] = useState(false);
  const unanswered = useRef<{ mail: string; requestKey: string }>(undefined);

  const send: Sender['send'] = async (mail) => {
    const text = JSON.stringify(mail);
    const requestKey =
      unanswered.current?.mail === text ? unanswered.current.requestKey : newRequestKey();
    unanswered.current = undefined;
    setSending(true);
    try {
      const { recipients = [] } = await api(
        sendExternalMail,
        { ...mail, requestKey },
        { quiet: true },
      );
      const detail = recipients
        .filter(({ status }) => status !== 'sent')
        .map(({ address, status, error }) => `${address}: ${statusNames[status]} ${error}`)
        .join('\n');
      if (detail) notify('warning', t.notAllSent, { detail, durationMs: 0 });
      else notify('success', t.sendSucceeded, { detail: t.sendSucceededDetail });
      return { reachedAll: !detail };
    } catch (error) {
      if (error instanceof CallError && !error.envelope)
        unanswered.current = { mail: text, requestKey };
      const detail = t.contactAdministrator(messageOf(error));
      if (!hasErrno(error, Errno.signedOut))
        notify('error', t.sendFailed, { detail, durationMs: 0 });
      return undefined;
    } finally {
      setSending(false);
      void refresh(listExternalMail, listUnusableAddresses);
    }
  };
  return { send, isSending };
}
