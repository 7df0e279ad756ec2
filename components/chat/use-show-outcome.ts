import { useMessages } from '@/components/ui/locale';
import { notify, showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import type { retryChatMessage } from '@/lib/contract/chat';
import { chatMessages } from './messages';

export function useShowOutcome(): (
  recipient: string,
  outcome: ReplyOf<typeof retryChatMessage>,
) => void {
  const t = useMessages(chatMessages);
  return (recipient, { status, error: detail }) => {
    if (status === 'sent') showMessage('success', t.arrived(recipient));
    else if (status === 'pending' || status === 'sending')
      notify('warning', t.queued(recipient), { detail });
    else notify('error', t.notArrived(recipient), { detail });
  };
}
