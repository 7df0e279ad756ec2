import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { CatalogueCalls } from '@/lib/contract/organisation';
import { organisationMessages } from '../messages';
import { ORGANISATION_CALLS } from '../queries';

export function useRemove(
  call: CatalogueCalls['remove'],
): (record: { id: string; name: string }) => void {
  const t = useMessages(organisationMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  return useAction(async ({ id, name }: { id: string; name: string }) => {
    if (!(await confirm({ title: t.removeTitle(name), action: t.remove, danger: true }))) return;
    await api(call, { id });
    showMessage('success', t.removed);
    await refresh(...ORGANISATION_CALLS);
  }).run;
}
