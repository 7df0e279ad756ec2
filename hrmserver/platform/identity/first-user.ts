import { eq } from 'drizzle-orm';
import { ADMIN_ROLE, FIRST_USER_ID } from '@/lib/common/permissions';
import { roles, userRoles } from '../access/tables';
import { audit } from '../audit/audit';
import { installOnce } from '../database/installation';
import { only } from '../database/queries';
import { named } from '../directory/people';
import type { Services } from '../services';
import { StartupError } from '../startup-error';
import { resetLinkAction } from './audit-actions';
import { hasLoginName, resetTokens } from './passwords';
import { LINK_LIFE, makeResetLink } from './reset-links';
import { users } from './tables';

/** The administrator begins without a password, so no installation has a known one. */
export async function installFirstUser({ db, clock }: Services): Promise<void> {
  await installOnce(db, 'user:admin', async (tx) => {
    const values = { loginName: 'admin', ...named('系统管理员'), createdAt: clock.now() };
    // An identity column may have skipped 1, in a first start that was cut short.
    await tx.insert(users).values({ ...values, id: FIRST_USER_ID });
    await tx.execute(`select setval(pg_get_serial_sequence('users', 'id'), ${FIRST_USER_ID})`);
    const role = only(await tx.select().from(roles).where(eq(roles.key, ADMIN_ROLE)));
    await tx.insert(userRoles).values({ userId: FIRST_USER_ID, roleId: role.id });
  });
}

/** A new link at each start, in place of the last, for as long as there is no password. */
export async function makeSetupLink(services: Services): Promise<string | undefined> {
  const { db } = services;
  const admin = only(await db.select().from(users).where(eq(users.id, FIRST_USER_ID)));
  if (admin.passwordHash !== null) return undefined;
  await resetTokens.revokeAll(db, admin.id);
  return (await makeResetLink(db, services, admin.id, LINK_LIFE.given)).link;
}

/** For whoever runs the service, when no administrator can sign in. */
export async function makeRescueLink(services: Services, loginName: string): Promise<string> {
  const { db } = services;
  const [account] = await db.select().from(users).where(hasLoginName(loginName));
  if (!account) throw new StartupError(`No account has the login name "${loginName}".`);
  if (account.status !== 'active')
    throw new StartupError(`The account "${loginName}" is disabled.`);
  return db.transaction(async (tx) => {
    const actor = { clock: services.clock, address: 'hrm reset-password' };
    await audit(tx, actor, resetLinkAction, { target: account.loginName });
    return (await makeResetLink(tx, services, account.id, LINK_LIFE.asked)).link;
  });
}
