import { useQuery } from '@tanstack/react-query';
import { usePortal } from '@/components/ui/portal';
import { api } from '@/lib/client/api';
import { currentLocale } from '@/lib/client/i18n';
import { callKey, callQuery } from '@/lib/client/queries';
import type { RequestOf } from '@/lib/contract/call';
import { getMenuPreferences, getRouters } from '@/lib/contract/menus';
import { loadSession, type Ask, type Session } from './session';

const ask: Ask = (call) =>
  api(call, {} as RequestOf<typeof call>, { quiet: true, background: true });

/** The session that came with the page. Refreshing `getRouters` loads it again. */
export function useSession(initialData: Session): Session {
  const { existing } = usePortal();
  const session = useQuery({
    queryKey: [...callKey(getRouters), 'session'],
    queryFn: () => loadSession(ask, existing, currentLocale()),
    initialData,
    staleTime: Infinity,
    meta: { live: true },
  }).data;
  // Under its own call's key, which the live channel refreshes when another window changes it.
  const { data: arrangement = session.arrangement } = useQuery({
    ...callQuery(getMenuPreferences, {}, { quiet: true }),
    initialData: initialData.arrangement,
    enabled: !existing,
    staleTime: Infinity,
  });
  return { ...session, arrangement };
}
