import { eq, inArray } from 'drizzle-orm';
import { FIRST_USER_ID } from '@/lib/common/permissions';
import { roles, userRoles } from '../platform/access/tables';
import { DAY, HOUR, MINUTE } from '../platform/clock';
import type { Tx } from '../platform/database/database';
import { installOnce, readFact, writeFact } from '../platform/database/installation';
import { only } from '../platform/database/queries';
import { named } from '../platform/directory/people';
import { departments } from '../platform/directory/tables';
import { hashPassword } from '../platform/identity/passwords';
import { users } from '../platform/identity/tables';
import type { Module } from '../platform/module';
import type { Services } from '../platform/services';
import {
  DEMO_DEPARTMENTS,
  DEMO_DOMAIN,
  DEMO_LEAVERS,
  DEMO_ROLES,
  type DemoDepartment,
} from './people';

/** The people and departments that every feature's demo data builds on. */
export const demoCompanyModule: Module = {
  async demo(services) {
    await installOnce(services.db, 'demo:company', async (tx) => {
      const lastDeptId = await addDepartment(tx, services, DEMO_DEPARTMENTS, {});
      await tx
        .update(users)
        .set({ email: `admin@${DEMO_DOMAIN}`, deptId: lastDeptId })
        .where(eq(users.id, FIRST_USER_ID));
    });
    await setPasswords(services);
    return undefined;
  },
};

/** Resolves to the id of the last department added, which is the administrator's. */
async function addDepartment(
  tx: Tx,
  services: Services,
  { name, people, children = [] }: DemoDepartment,
  above: { deptId?: number; headId?: number },
): Promise<number> {
  const { clock } = services;
  const { id: deptId } = only(
    await tx.insert(departments).values({ name, parentId: above.deptId }).returning(),
  );
  let headId: number | undefined;
  for (const [place, [loginName, fullName]] of people.entries()) {
    const hasLeft = DEMO_LEAVERS.includes(loginName);
    const away = (hasLeft ? 40 * DAY : (deptId + place * 5) * HOUR) + place * 7 * MINUTE;
    const values = {
      loginName,
      ...named(fullName),
      email: `${loginName}@${DEMO_DOMAIN}`,
      deptId,
      managerId: headId ?? above.headId,
      status: hasLeft ? ('disabled' as const) : ('active' as const),
      createdAt: clock.after(-(1500 - deptId * 40 - place * 110) * DAY),
      lastLoginAt: clock.after(-away),
    };
    const { id: userId } = only(await tx.insert(users).values(values).returning());
    const keys = ['staff', ...(DEMO_ROLES[loginName] ?? (headId ? [] : ['manager']))];
    const held = await tx.select().from(roles).where(inArray(roles.key, keys));
    await tx.insert(userRoles).values(held.map((role) => ({ userId, roleId: role.id })));
    headId ??= userId;
  }
  let lastId = deptId;
  for (const child of children)
    lastId = await addDepartment(tx, services, child, { deptId, headId });
  return lastId;
}

/** Again only when the setting changes, so that a password changed in the demo stays changed. */
async function setPasswords({ db, cipher, settings }: Services): Promise<void> {
  const password = settings.demo?.password;
  const applied = await readFact(db, 'demo:password');
  if (password === undefined || (applied && cipher.decrypt(applied) === password)) return;
  await db.update(users).set({ passwordHash: await hashPassword(password) });
  await writeFact(db, 'demo:password', cipher.encrypt(password));
}
