import { and, eq, inArray, notInArray, type SQL } from 'drizzle-orm';
import {
  departmentHeads,
  findCeoId,
  findManagerIds,
  staffRecords,
} from '@/hrmserver/features/organisation/public';
import { selectHolderIds } from '@/hrmserver/platform/access/holders';
import type { Clock } from '@/hrmserver/platform/clock';
import { amongFound } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import { FIRST_USER_ID } from '@/lib/common/permissions';
import type { Step } from '@/lib/contract/approval-design';
import type { World } from './rules/run';
import type { ApprovalRequest } from './tables';

/** A role or post with more holders than this gives its step to the first of them. */
const MOST_IN_A_STEP = 200;

export const isActive = (clock: Clock): SQL | undefined =>
  and(eq(users.status, 'active'), hasNotLeft({ clock }));

/** A department and those above it, nearest first, each with its head. */
export async function findLine(
  db: Db,
  deptId: number | null,
): Promise<{ id: number; headId: number | null }[]> {
  const line: { id: number; headId: number | null }[] = [];
  for (let id = deptId; id !== null;) {
    const [found] = await db
      .select({
        id: departments.id,
        parentId: departments.parentId,
        headId: departmentHeads.userId,
      })
      .from(departments)
      .leftJoin(departmentHeads, eq(departmentHeads.deptId, departments.id))
      .where(eq(departments.id, id));
    if (found) line.push(found);
    id = found?.parentId ?? null;
  }
  return line;
}

/** The request's subject, and whoever has reopened it, are left out of every answer. */
export function worldOf(
  db: Db,
  clock: Clock,
  {
    applicantId,
    subjectId,
    deptId,
    choices,
  }: Pick<ApprovalRequest, 'applicantId' | 'subjectId' | 'deptId' | 'choices'>,
  adminId: number | null,
  reopenerId?: number,
): World {
  const leftOut = [subjectId, reopenerId].flatMap((id) => id ?? []);
  const managers = (): Promise<number[]> => findManagerIds(db, subjectId ?? applicantId);
  const activeWhere = async (where: SQL): Promise<number[]> => {
    const found = db
      .select({ id: users.id })
      .from(users)
      .where(and(where, isActive(clock), notInArray(users.id, leftOut)));
    return (await found.orderBy(users.id).limit(MOST_IN_A_STEP * 2)).map(({ id }) => id);
  };
  const activeAmong = async (given: (number | null | undefined)[]): Promise<number[]> => {
    const ids = given.flatMap((id) => id ?? []);
    const active = ids.length > 0 ? await activeWhere(inArray(users.id, ids)) : [];
    return ids.filter((id) => active.includes(id));
  };
  const heads = async (): Promise<number[]> =>
    activeAmong((await findLine(db, deptId)).map(({ headId }) => headId));

  async function namedBy({ key, by, ids: listed, levels }: Step): Promise<number[]> {
    const ids = listed.map(Number);
    switch (by) {
      case 'people':
        return activeAmong(ids);
      case 'choice':
        return activeAmong(choices[key] ?? []);
      case 'role':
        return activeWhere(amongFound(users.id, selectHolderIds(db, ids)));
      case 'post':
        return activeWhere(
          inArray(
            users.id,
            db
              .select({ id: staffRecords.userId })
              .from(staffRecords)
              .where(inArray(staffRecords.postId, ids)),
          ),
        );
      case 'manager':
        return (await activeAmong(await managers())).slice(0, 1);
      case 'head':
        return (await heads()).slice(0, 1);
      case 'chain':
        return [...new Set(await heads())].filter((id) => id !== applicantId).slice(0, levels);
      case 'ceo':
        return activeAmong([await findCeoId(db)]);
    }
  }

  return {
    activeAmong,
    namedBy: async (step) => (await namedBy(step)).slice(0, MOST_IN_A_STEP),
    superiors: async () => [...(await activeAmong(await managers())), ...(await heads())],
    admins: () => activeAmong([adminId, FIRST_USER_ID]),
  };
}
