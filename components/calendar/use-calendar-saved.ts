import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { useRefresh } from '@/components/ui/use-call';
import { showMessage } from '@/lib/client/notices';
import { countWorkdays, getWorkYear } from '@/lib/contract/calendar';

export function useCalendarSaved(onClose: () => void): () => Promise<void> {
  const t = useMessages(uiMessages);
  const refresh = useRefresh();
  return async () => {
    await refresh(getWorkYear, countWorkdays);
    showMessage('success', t.saved);
    onClose();
  };
}
