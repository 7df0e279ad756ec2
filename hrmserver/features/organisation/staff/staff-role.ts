import { eq } from 'drizzle-orm';
import { findRoles, isPayRole, mayGrant } from '@/hrmserver/platform/access/roles';
import { roles, userRoles } from '@/hrmserver/platform/access/tables';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';

/** Joiners get the staff role if whoever adds them may grant it. Pay is never given in passing. */
export async function giveStaffRole(tx: Tx, granter: User, userIds: number[]): Promise<void> {
  const [role] = await findRoles(tx, eq(roles.key, 'staff'));
  if (!role || isPayRole(role) || !mayGrant(granter, role) || userIds.length === 0) return;
  await tx
    .insert(userRoles)
    .values(userIds.map((userId) => ({ userId, roleId: role.id })))
    .onConflictDoNothing();
}
