import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { useAction, useRefresh, type Action } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import { listUnusableAddresses } from '@/lib/contract/mail-contacts';
import {
  getSentMail,
  listSentMail,
  retrySentMail,
  type recipientStatus,
} from '@/lib/contract/mail-sending';
import { writingMessages } from '../messages';

export type Delivery = Read<typeof recipientStatus>;

export function isKnownUnsent({ status }: Delivery): boolean {
  return status === 'failed' || status === 'pending';
}

/** Sends a mail again to one recipient, or else to all who are known not to have it. */
export function useRetry(): Action<[mailId: string, to?: Delivery]> {
  const t = useMessages(writingMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  return useAction(async (id: string, to?: Delivery) => {
    const question = { title: t.uncertainTitle, detail: t.uncertainDetail, action: t.retry };
    if (to?.status === 'uncertain' && !(await confirm(question))) return;
    const { recipients } = await api(retrySentMail, { id, address: to?.address });
    const tried = recipients.filter(({ address }) => !to || address === to.address);
    if (tried.every(({ status }) => status === 'sent')) showMessage('success', t.sendSucceeded);
    else showMessage('warning', t.notAllSent);
    await refresh(getSentMail, listSentMail, listUnusableAddresses);
  });
}
