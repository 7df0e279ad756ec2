import { and, eq, lt, not, sql, type SQL } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import type { ChecklistKind } from '@/lib/contract/checklists';
import { listDay } from './find';
import { tellOwners } from './news';
import { checklists, steps, tasks, type Checklist } from './tables';

interface Whose {
  kind: ChecklistKind;
  userId: number;
}

const isCurrent = ({ kind, userId }: Whose): SQL | undefined =>
  and(eq(checklists.userId, userId), eq(checklists.kind, kind), not(checklists.isClosed));

export async function closeChecklist(tx: Tx, _services: Services, whose: Whose): Promise<void> {
  await tx.update(checklists).set({ isClosed: true }).where(isCurrent(whose));
}

/** From the template's steps that match, each due its offset from `day`. */
async function addTasks(
  tx: Tx,
  services: Services,
  list: Checklist,
  which: SQL | undefined,
  { day, ...news }: Text & { day: string; cause: string },
): Promise<void> {
  const wanted = await tx
    .select()
    .from(steps)
    .where(and(eq(steps.kind, list.kind), which))
    .orderBy(steps.offsetDays, steps.id);
  if (wanted.length === 0) return;
  const { managerId, later } = only(
    await tx
      .select({ managerId: users.managerId, later: sql<number>`${day}::date - ${listDay}` })
      .from(checklists)
      .innerJoin(users, eq(users.id, checklists.userId))
      .where(eq(checklists.id, list.id)),
  );
  const rows = wanted.map(({ title, titleEn, duty, offsetDays }) => ({
    ...{ title, titleEn },
    offsetDays: offsetDays + later,
    checklistId: list.id,
    duty: duty === 'manager' && !managerId ? ('hr' as const) : duty,
    ownerId: duty === 'person' ? list.userId : duty === 'manager' ? managerId : null,
  }));
  await tellOwners(tx, services, list, await tx.insert(tasks).values(rows).returning(), news);
}

/** Resolves to its id. One that is already open for this spell of employment only moves to the day. */
export async function openChecklist(
  tx: Tx,
  services: Services,
  { day, ...whose }: Whose & { day: string },
): Promise<number> {
  const { userId, kind } = whose;
  const person = only(
    await tx
      .select({
        hireDate: staffRecords.hireDate,
        employmentType: staffRecords.employmentType,
      })
      .from(users)
      .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
      .where(eq(users.id, userId)),
  );
  if (person.hireDate) {
    const isEarlier = and(eq(checklists.kind, 'leaving'), lt(checklists.day, person.hireDate));
    await tx
      .update(checklists)
      .set({ isClosed: true })
      .where(and(eq(checklists.userId, userId), isEarlier));
  }
  const [moved] = await tx.update(checklists).set({ day }).where(isCurrent(whose)).returning();
  if (moved) return moved.id;

  const isIntern = person.employmentType === 'intern';
  const list = only(
    await tx
      .insert(checklists)
      .values({ ...whose, day, isIntern })
      .returning(),
  );
  await addTasks(tx, services, list, isIntern ? eq(steps.isForInterns, true) : undefined, {
    day,
    cause: 'opened',
    zh: `${kind === 'joining' ? '入职日期' : '最后工作日'}为 ${day}，其中有您的事项`,
    en: `The ${kind === 'joining' ? 'first' : 'last'} day is ${day}, and there is something for you to do`,
  });
  return list.id;
}

/** For an intern who becomes staff on this day: the steps that their joining left out. */
export async function addStaffTasks(
  tx: Tx,
  services: Services,
  userId: number,
  day: string,
): Promise<void> {
  const whose = { userId, kind: 'joining' as const };
  const [current] = await tx.select().from(checklists).where(isCurrent(whose));
  if (current && !current.isIntern) return;
  const list =
    current ??
    only(
      await tx
        .insert(checklists)
        .values({ ...whose, day, isIntern: false })
        .returning(),
    );
  await addTasks(tx, services, list, eq(steps.isForInterns, false), {
    day,
    cause: 'converted',
    zh: `${day} 起转为员工，新增了您的事项`,
    en: `They are staff from ${day}, and there is something more for you to do`,
  });
}
