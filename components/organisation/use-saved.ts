import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { useRefresh } from '@/components/ui/use-call';
import { showMessage } from '@/lib/client/notices';
import { ORGANISATION_CALLS } from './queries';

/** Waits for a write, says that it is saved, and then closes. A refused one refreshes too. */
export function useSaved(onClose?: () => void): <Reply>(saving: Promise<Reply>) => Promise<Reply> {
  const t = useMessages(uiMessages);
  const refresh = useRefresh();
  return async (saving) => {
    const reply = await saving.finally(() => refresh(...ORGANISATION_CALLS));
    showMessage('success', t.saved);
    onClose?.();
    return reply;
  };
}
