import { and, eq, lt, not, type SQL } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { ChecklistKind } from '@/lib/contract/checklists';
import { tellOwners } from './news';
import { checklists, steps, tasks } from './tables';

interface Whose {
  kind: ChecklistKind;
  userId: number;
}

const isCurrent = ({ kind, userId }: Whose): SQL | undefined =>
  and(eq(checklists.userId, userId), eq(checklists.kind, kind), not(checklists.isClosed));

export async function closeChecklist(tx: Tx, _services: Services, whose: Whose): Promise<void> {
  await tx.update(checklists).set({ isClosed: true }).where(isCurrent(whose));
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
        managerId: users.managerId,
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
  const wanted = await tx
    .select()
    .from(steps)
    .where(and(eq(steps.kind, kind), isIntern ? eq(steps.isForInterns, true) : undefined))
    .orderBy(steps.offsetDays, steps.id);
  if (wanted.length === 0) return list.id;
  const rows = wanted.map(({ title, titleEn, duty, offsetDays }) => ({
    ...{ title, titleEn, offsetDays },
    checklistId: list.id,
    duty: duty === 'manager' && !person.managerId ? ('hr' as const) : duty,
    ownerId: duty === 'person' ? userId : duty === 'manager' ? person.managerId : null,
  }));
  await tellOwners(tx, services, list, await tx.insert(tasks).values(rows).returning(), {
    cause: 'opened',
    zh: `${kind === 'joining' ? '入职日期' : '最后工作日'}为 ${day}，其中有您的事项`,
    en: `The ${kind === 'joining' ? 'first' : 'last'} day is ${day}, and there is something for you to do`,
  });
  return list.id;
}
