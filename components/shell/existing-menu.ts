import { mailMenu } from '@/components/mail/menu';
import type { User } from '@/components/ui/access';
import type { ExistingServer } from '@/lib/common/existing-server';
import type { Locale } from '@/lib/common/locale';
import { translateMenu } from '@/lib/contract/existing-menu';
import { listMyMailboxes } from '@/lib/contract/mail';
import type { MenuRoute } from './menu';
import type { Ask } from './session';

/** Resolves to what makes our menu of an existing server's, which leaves the mailboxes to the browser. */
export async function startMenu(
  ask: Ask,
  server: ExistingServer,
  locale: Locale,
): Promise<(user: User, routes: MenuRoute[]) => MenuRoute[]> {
  const mailboxes = await ask(listMyMailboxes).catch(() => []);
  return (user, routes) => [
    ...mailMenu(mailboxes, user.id, locale),
    ...translateMenu(routes, server),
  ];
}
