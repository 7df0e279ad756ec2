import { and, eq, lte, sql } from 'drizzle-orm';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { checklists, tasks } from './tables';

const DOERS: Record<string, string> = { it: '穆寒梅', hr: '林立春', finance: '钱秋分' };

/** Has the owners do, on time, the person's tasks that fall due by this many days from the list's day. */
export async function finishDemoTasks(
  { db, clock }: Services,
  userId: number,
  upTo: number,
): Promise<void> {
  const due = await db
    .select({
      task: tasks,
      ownerName: users.name,
      day: sql<string>`(${checklists.day} + ${tasks.offsetDays})::text`,
    })
    .from(tasks)
    .innerJoin(checklists, eq(checklists.id, tasks.checklistId))
    .leftJoin(users, eq(users.id, tasks.ownerId))
    .where(and(eq(checklists.userId, userId), lte(tasks.offsetDays, upTo)));
  for (const { task, ownerName, day } of due) {
    const done = {
      doneAt: clock.startOf(`${day} 15:00:00`),
      doneBy: ownerName ?? DOERS[task.duty],
    };
    await db.update(tasks).set(done).where(eq(tasks.id, task.id));
  }
}
