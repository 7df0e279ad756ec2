import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { useRefresh } from '@/components/ui/use-call';
import { showMessage } from '@/lib/client/notices';
import { listAccounts, listRoleOptions } from '@/lib/contract/accounts';
import { listMenuEntries } from '@/lib/contract/menu-entries';
import { getRouters } from '@/lib/contract/menus';
import { explainPerson, listRightHolders, listRights } from '@/lib/contract/rights';
import {
  getRole,
  getUserRoles,
  listGrantableEntries,
  listRoleHolders,
  listRoles,
} from '@/lib/contract/roles';

const RIGHTS_CALLS = [
  listRoles,
  getRole,
  listRoleHolders,
  listRoleOptions,
  listGrantableEntries,
  getUserRoles,
  listAccounts,
  listMenuEntries,
  listRights,
  explainPerson,
  listRightHolders,
  getRouters,
];

export function useRefreshRights(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(...RIGHTS_CALLS);
}

/** Waits for a write, says so, and closes. A refused one refreshes too, to show a newer change. */
export function useSaved(
  onClose?: () => void,
): (saving: Promise<unknown>, done?: string) => Promise<void> {
  const t = useMessages(uiMessages);
  const refresh = useRefreshRights();
  return async (saving, done = t.saved) => {
    await saving.finally(refresh);
    showMessage('success', done);
    onClose?.();
  };
}
