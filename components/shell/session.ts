import type { User } from '@/components/ui/access';
import type { ExistingServer } from '@/lib/common/existing-server';
import type { Locale } from '@/lib/common/locale';
import { FINANCE_ROLE } from '@/lib/common/permissions';
import type { Call, ReplyOf } from '@/lib/contract/call';
import { getFinanceRouters, getMenuPreferences, getRouters } from '@/lib/contract/menus';
import { getCurrentUser } from '@/lib/contract/session';
import { UNARRANGED, type Arrangement } from './arrangement';
import type { MenuRoute } from './menu';

export interface Session {
  user: User;
  routes: MenuRoute[];
  arrangement: Arrangement;
}

/** Makes a call without a request, from the portal's server or from the browser. */
export type Ask = <C extends Call>(call: C) => Promise<ReplyOf<C>>;

export function isFinanceVariant(user: User): boolean {
  return user.roleList.includes(FINANCE_ROLE);
}

/** The user and their menu, asked for together: only finance needs a second round trip. */
export async function loadSession(
  ask: Ask,
  existing: ExistingServer | undefined,
  locale: Locale,
): Promise<Session> {
  const staffRoutes = ask(getRouters);
  // Finance may be refused the staff menu, which is then never awaited.
  staffRoutes.catch(() => undefined);
  const complete =
    existing && import('./existing-menu').then(({ startMenu }) => startMenu(ask, existing, locale));
  const arrangement = existing ? UNARRANGED : ask(getMenuPreferences).catch(() => UNARRANGED);
  const user = await ask(getCurrentUser);
  const routes = await (isFinanceVariant(user) ? ask(getFinanceRouters) : staffRoutes);
  return {
    user,
    routes: (await complete)?.(user, routes) ?? routes,
    arrangement: await arrangement,
  };
}
