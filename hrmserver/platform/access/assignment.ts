import { and, eq, inArray } from 'drizzle-orm';
import { ADMIN_ROLE, isFirstUser } from '@/lib/common/permissions';
import {
  getUserRoles,
  giveRole,
  listRoleHolders,
  setUserRoles,
  takeRole,
} from '@/lib/contract/roles';
import { accountChangedAction } from '../accounts/audit-actions';
import { lockAccountFor, mayActOn, PERMISSION_FOR } from '../accounts/policy';
import { setRoles } from '../accounts/set-roles';
import { audit } from '../audit/audit';
import type { Tx } from '../database/database';
import { mapPage } from '../database/queries';
import { isCalled } from '../directory/people';
import { publish } from '../events';
import { handle, type Route, type SignedIn } from '../http/route';
import { rightsChanged } from '../identity/rights-changed';
import { users } from '../identity/tables';
import { stale } from '../refusal';
import { lockRights } from './change-roles';
import { peopleInScope } from './data-scope';
import { summariseRole } from './describe-role';
import { findHolder, findHolders, holdsAnyOf, type Holder } from './holders';
import { findPlace } from './reach';
import { findRoles, mayGrant, type HeldRole } from './roles';
import { findRole } from './save-role';

/** Of these people, those whose roles the reader may change. */
async function findEditable({ db, user }: SignedIn, people: Holder[]): Promise<Holder[]> {
  const ids = people.map(({ id }) => id);
  const reached = await db
    .select({ id: users.id })
    .from(users)
    .where(and(inArray(users.id, ids), peopleInScope(user, PERMISSION_FOR.edit)));
  return people.filter(
    (person) => reached.some(({ id }) => id === person.id) && mayActOn(user, 'edit', person),
  );
}

/** Changes one person's roles by every rule on granting, with the audit. */
export async function assignRoles(
  tx: Tx,
  caller: SignedIn,
  { userId, version }: { userId: number; version?: number },
  choose: (held: number[]) => number[],
): Promise<void> {
  await lockRights(tx);
  const account = await lockAccountFor(tx, caller.user, 'edit', userId);
  if (version !== undefined && version !== account.version) throw stale();
  const held = account.roles;
  const roles = await setRoles(tx, caller, account, {
    held,
    roleIds: choose(held.map(({ id }) => id)),
  });
  const namesOf = (list: HeldRole[]): string => list.map(({ name }) => name).join(', ');
  if (namesOf(roles) === namesOf(held)) return;
  await tx
    .update(users)
    .set({ version: account.version + 1 })
    .where(eq(users.id, userId));
  await publish(tx, rightsChanged, [userId]);
  await audit(tx, caller, accountChangedAction, {
    target: account.loginName,
    before: { roles: namesOf(held) },
    after: { roles: namesOf(roles) },
  });
}

function assignEach(
  caller: SignedIn,
  { roleId, userIds }: { roleId: number; userIds: number[] },
  choose: (held: number[]) => number[],
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await findRole(tx, roleId);
    for (const userId of new Set(userIds)) await assignRoles(tx, caller, { userId }, choose);
  });
}

export const assignmentRoutes: Route[] = [
  handle(listRoleHolders, async (caller) => {
    const { db, input } = caller;
    const role = await findRole(db, input.roleId);
    const where = and(holdsAnyOf(db, [role.id]), isCalled(input.keyword));
    const page = await findHolders(caller, 'system:role:list', where, input);
    const editable = await findEditable(caller, page.list);
    return mapPage(page, (person) => ({
      ...person,
      removable: editable.includes(person) && !(isFirstUser(person.id) && role.key === ADMIN_ROLE),
    }));
  }),

  handle(giveRole, (caller) =>
    assignEach(caller, caller.input, (held) => [...held, caller.input.roleId]),
  ),

  handle(takeRole, (caller) =>
    assignEach(caller, caller.input, (held) => held.filter((id) => id !== caller.input.roleId)),
  ),

  handle(getUserRoles, async (caller) => {
    const { db, user, locale, input } = caller;
    const person = await findHolder(caller, 'system:user:list', input.userId);
    const home = await findPlace(db, person.deptId);
    return {
      ...person,
      editable: (await findEditable(caller, [person])).length > 0,
      roleIds: person.roles.map(({ id }) => id),
      roles: (await findRoles(db)).map((role) => ({
        ...role,
        ...summariseRole(role, locale),
        grantable:
          mayGrant(user, { ...role, home }) && !(isFirstUser(person.id) && role.key === ADMIN_ROLE),
      })),
    };
  }),

  handle(setUserRoles, (caller) =>
    caller.db.transaction((tx) =>
      assignRoles(tx, caller, caller.input, () => caller.input.roleIds),
    ),
  ),
];
