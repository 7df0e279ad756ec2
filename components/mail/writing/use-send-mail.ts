import { deliveryMessages } from '@/components/ui/delivery-status';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { notify } from '@/lib/client/notices';
import type { RequestOf } from '@/lib/contract/call';
import { URL_SEPARATOR } from '@/lib/contract/mail';
import {
  listKnownAddresses,
  listRecentContacts,
  listUnusableAddresses,
} from '@/lib/contract/mail-contacts';
import { countSentMail, listSentMail, sendMail } from '@/lib/contract/mail-sending';
import type { Draft } from './drafts/draft';
import { writingMessages } from './messages';

const MOST_NAMED = 5;

/** FNV-1a. The browser's own digests are missing on plain HTTP. */
function checksum(text: string): number {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 0;
}

function asOutgoing(draft: Draft): Omit<RequestOf<typeof sendMail>, 'emailId'> {
  return {
    senderName: draft.senderName,
    toPerson: draft.to.join(';'),
    ccPerson: draft.separately ? '' : draft.cc.join(';'),
    subject: draft.subject,
    content: draft.body + draft.quote,
    attachmentIds: draft.files.flatMap(({ id }) => id || []).join(','),
    attachments: draft.files.map(({ url }) => url).join(URL_SEPARATOR),
    sendFlag: draft.separately ? 0 : 1,
    replyToId: draft.replyToId,
  };
}

/** Sends a draft and says how it went. It rejects when nobody got it. */
export function useSendMail(
  emailId: string,
  senderAddr: string,
): (draft: Draft, draftKey: string) => Promise<void> {
  const t = useMessages(writingMessages);
  const statusNames = useMessages(deliveryMessages);
  const refresh = useRefresh();
  const navigate = useNavigate();

  return async (draft, draftKey) => {
    const mail = { ...asOutgoing(draft), emailId, senderAddr };
    // When no answer came the mail may have gone. The same draft keeps its key, even over a reload.
    const requestKey = `${draftKey}:${checksum(JSON.stringify(mail))}`;
    try {
      const { id, recipients = [] } = await api(sendMail, { ...mail, requestKey }, { quiet: true });
      const unsent = recipients.filter(({ status }) => status !== 'sent');
      if (unsent.length === 0) {
        return notify('success', t.sendSucceeded, { detail: t.sendSucceededDetail });
      }
      const lines = unsent
        .slice(0, MOST_NAMED)
        .map(({ address, status, error }) => `${address}: ${statusNames[status]} ${error}`);
      notify('warning', t.notAllSent, {
        detail: [t.sentCount(recipients.length - unsent.length, recipients.length), ...lines].join(
          '\n',
        ),
        durationMs: 0,
        onOpen: () => navigate(`/sendList/${emailId}?id=${id}`),
      });
    } catch (error) {
      // The bundled server's own words already begin so.
      const cause = messageOf(error).replace(/^(发送失败。|The mail was not sent\. )/, '');
      throw new Error(`${t.sendFailed}: ${cause}`, { cause: error });
    } finally {
      void refresh(countSentMail, listSentMail, listRecentContacts);
      void refresh(listKnownAddresses, listUnusableAddresses);
    }
  };
}
