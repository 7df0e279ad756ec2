import { and, eq } from 'drizzle-orm';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { findManagerIds, REPORTING_LINES } from '../reporting-lines';
import { storeChange } from '../staff/store-change';
import { departmentHeads } from '../tables';

const reportsTo = (id: number): ReturnType<typeof and> =>
  and(eq(users.managerId, id), eq(users.status, 'active'));

export const teamHandOver: HandOver = {
  async describe(db, leaverId) {
    const reports = await db.$count(users, reportsTo(leaverId));
    const headed = await db
      .select({ name: departments.name })
      .from(departmentHeads)
      .innerJoin(departments, eq(departments.id, departmentHeads.deptId))
      .where(eq(departmentHeads.userId, leaverId));
    const team = {
      zh: `${reports} 名直属下级改由接手人管理`,
      en: `Their direct reports (${reports}) go to the successor`,
    };
    return [
      ...(reports > 0 ? [team] : []),
      ...headed.map(({ name }) => ({
        zh: `“${name}”改由接手人负责`,
        en: `The successor becomes head of ${name}`,
      })),
    ];
  },

  async run(tx, services, { leaverId, successorId }) {
    const isHeaded = eq(departmentHeads.userId, leaverId);
    await (successorId
      ? tx.update(departmentHeads).set({ userId: successorId }).where(isHeaded)
      : tx.delete(departmentHeads).where(isHeaded));

    await oneAtATime(tx, REPORTING_LINES);
    const chain = successorId ? [successorId, ...(await findManagerIds(tx, successorId))] : [];
    const { managerId: aboveId } = only(
      await tx.select().from(users).where(eq(users.id, leaverId)),
    );
    const isAboveActive = await tx.$count(
      users,
      and(eq(users.id, aboveId ?? 0), eq(users.status, 'active')),
    );
    const move = async (id: number, managerId: number | null): Promise<void> => {
      const account = only(
        await tx.select().from(users).where(eq(users.id, id)).for('no key update'),
      );
      await storeChange(tx, services, account, { managerId });
    };
    // A successor from inside the team first takes the leaver's place, or the lines would loop.
    if (successorId && chain.includes(leaverId))
      await move(successorId, isAboveActive ? aboveId : null);
    for (const { id } of await tx.select({ id: users.id }).from(users).where(reportsTo(leaverId))) {
      await move(id, successorId ?? null);
    }
  },
};
