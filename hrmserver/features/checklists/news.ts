import { and, eq, inArray, isNull, ne, sql } from 'drizzle-orm';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import { roles, userRoles } from '@/hrmserver/platform/access/tables';
import type { Db } from '@/hrmserver/platform/database/database';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { Services } from '@/hrmserver/platform/services';
import { groupBy } from '@/lib/common/group-by';
import type { Text } from '@/lib/common/locale';
import { CHECKLIST_NAMES, pathOfChecklist, type Duty } from '@/lib/contract/checklists';
import { dueDate, isOpen } from './find';
import { checklists, tasks, type Checklist, type Task } from './tables';

async function findHolderIds(db: Db, duties: Duty[]): Promise<number[]> {
  const holders = await db
    .select({ id: userRoles.userId })
    .from(userRoles)
    .innerJoin(roles, eq(roles.id, userRoles.roleId))
    .where(and(inArray(roles.key, duties), roles.enabled));
  return holders.map(({ id }) => id);
}

/** One message for each person who owns any of these tasks. HR hears of those that nobody owns. */
export async function tellOwners(
  db: Db,
  services: Services,
  list: Checklist,
  some: Task[],
  { cause, ...content }: Text & { cause: string },
): Promise<void> {
  if (isQuiet(services)) return;
  const ids = some.flatMap(({ ownerId }) => ownerId ?? []);
  for (const duty of new Set(some.filter(({ ownerId }) => !ownerId).map(({ duty }) => duty))) {
    const holders = await findHolderIds(db, [duty]);
    const told = holders.length > 0 ? holders : await findHolderIds(db, ['hr']);
    ids.push(...told.filter((id) => id !== list.userId));
  }
  const { name } = await requireRow(db, users, { zh: '员工', en: 'person' }, list.userId);
  const { zh, en } = CHECKLIST_NAMES[list.kind];
  await tell(db, services, ids, {
    key: `checklist:${list.id}:${cause}`,
    type: 'info',
    title: { zh: `${zh}清单：${name}`, en: `${en} checklist: ${name}` },
    content,
    link: pathOfChecklist(list.id),
  });
}

export const remindOfTasks: Job = {
  name: 'remind-of-checklists',
  title: { zh: '提醒入离职事项', en: 'Remind of checklists' },
  cron: '0 9 * * *',
  async run(services) {
    const due = await services.db
      .select({ task: tasks, list: checklists, day: sql<string>`${dueDate}::text` })
      .from(tasks)
      .innerJoin(checklists, eq(checklists.id, tasks.checklistId))
      .where(and(isOpen, sql`${dueDate} <= ${services.clock.today()}`));
    for (const group of groupBy(due, ({ list, day }) => `${list.id} ${day}`).values()) {
      const [first] = group;
      if (!first) continue;
      await tellOwners(
        services.db,
        services,
        first.list,
        group.map(({ task }) => task),
        {
          cause: `due:${first.day}`,
          zh: `您有应于 ${first.day} 完成的事项`,
          en: `You have a task that is due by ${first.day}`,
        },
      );
    }
  },
};

export const checklistsHandOver: HandOver = {
  async describe(db, leaverId) {
    const open = await db
      .select({ id: tasks.id })
      .from(tasks)
      .innerJoin(checklists, eq(checklists.id, tasks.checklistId))
      .where(and(isOpen, eq(tasks.ownerId, leaverId), ne(checklists.userId, leaverId)));
    if (open.length === 0) return [];
    return [
      {
        zh: `${open.length} 项同事的入离职事项，将转给接手人`,
        en: `Tasks on colleagues' checklists go to the successor: ${open.length}`,
      },
    ];
  },

  async run(tx, _services, { leaverId, successorId }) {
    const isHeld = and(eq(tasks.ownerId, leaverId), isNull(tasks.doneAt));
    if (successorId) {
      const ofOthers = tx
        .select({ id: checklists.id })
        .from(checklists)
        .where(and(ne(checklists.userId, leaverId), ne(checklists.userId, successorId)));
      await tx
        .update(tasks)
        .set({ ownerId: successorId })
        .where(and(isHeld, inArray(tasks.checklistId, ofOthers)));
    }
    await tx.update(tasks).set({ ownerId: null, duty: 'hr' }).where(isHeld);
    await tx
      .update(checklists)
      .set({ isClosed: true })
      .where(and(eq(checklists.userId, leaverId), eq(checklists.kind, 'joining')));
  },
};
