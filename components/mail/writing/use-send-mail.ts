import { useRef } from 'react';
import { deliveryMessages } from '@/components/ui/delivery-status';
import { useMessages } from '@/components/ui/locale';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { CallError, messageOf } from '@/lib/client/call-error';
import { notify } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import type { RequestOf } from '@/lib/contract/call';
import { countSentMail, listSentMail, sendMail } from '@/lib/contract/mail-sending';
import { writingMessages } from './messages';

type Outgoing = RequestOf<typeof sendMail>;

/** Sends a mail and says how it went. It rejects when nobody got it. */
export function useSendMail(): (mail: Outgoing) => Promise<void> {
  const t = useMessages(writingMessages);
  const statusNames = useMessages(deliveryMessages);
  const refresh = useRefresh();
  // When no answer came the mail may have gone, so the same mail is sent again under the same key.
  const unanswered = useRef<{ mail: string; requestKey: string }>(undefined);

  return async (mail) => {
    const text = JSON.stringify(mail);
    const requestKey =
      unanswered.current?.mail === text ? unanswered.current.requestKey : newRequestKey();
    unanswered.current = undefined;
    try {
      const { recipients = [] } = await api(sendMail, { ...mail, requestKey }, { quiet: true });
      const detail = recipients
        .filter(({ status }) => status !== 'sent')
        .map(({ address, status, error }) => `${address}: ${statusNames[status]} ${error}`)
        .join('\n');
      if (detail) notify('warning', t.notAllSent, { detail, durationMs: 0 });
      else notify('success', t.sendSucceeded, { detail: t.sendSucceededDetail });
    } catch (error) {
      if (error instanceof CallError && !error.envelope) {
        unanswered.current = { mail: text, requestKey };
      }
      throw new Error(`${t.sendFailed}: ${messageOf(error)}`, { cause: error });
    } finally {
      void refresh(countSentMail, listSentMail);
    }
  };
}
