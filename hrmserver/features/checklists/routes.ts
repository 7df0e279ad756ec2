import { and, eq } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import {
  addTask,
  assignTask,
  getChecklist,
  listChecklists,
  listInternChecks,
  listMyTasks,
  MOST_TASKS,
  tickTask,
} from '@/lib/contract/checklists';
import { findListPage, findLists, findTaskPage, findTasks, readChecklist } from './find';
import { tellOwners } from './news';
import { isInternCheckOf, isTaskOf, notYours } from './policy';
import { checklists, tasks, type Checklist, type Task } from './tables';

const CHECKLIST = { zh: '清单', en: 'checklist' };
const DAY_MS = 86_400_000;

export const reopenedAction: AuditAction = {
  name: 'checklist.reopen',
  label: { zh: '重新打开清单事项', en: "Reopened a checklist's task" },
  fields: { doneBy: { zh: '完成人', en: 'Done by' }, note: { zh: '备注', en: 'Note' } },
};

/** For a change that gives `ownerId` work. */
async function lockManaged(
  tx: Tx,
  caller: SignedIn,
  id: number,
  ownerId: number,
): Promise<Checklist & { total: number }> {
  await excludeHandOver(tx);
  const list = await lockRow(tx, checklists, CHECKLIST, { id });
  const { mayManage, day, total } = only(await findLists(tx, caller, [id]));
  if (!mayManage) throw refused(notYours().text);
  if ((await tx.$count(users, and(eq(users.id, ownerId), eq(users.status, 'active')))) === 0) {
    throw badValue('ownerId', { zh: '请选择一名在职员工', en: 'Choose an active member of staff' });
  }
  return { ...list, day, total };
}

function announce(tx: Tx, caller: SignedIn, list: Checklist, task: Task): Promise<void> {
  return tellOwners(tx, caller, list, [task], {
    cause: `task:${task.id}`,
    zh: `${caller.user.name}请您办理：${task.title}`,
    en: `${caller.user.name} has given you a task: ${task.titleEn || task.title}`,
  });
}

export const checklistRoutes: Route[] = [
  handle(listMyTasks, (caller) => findTaskPage(caller, isTaskOf(caller.user), caller.input)),
  handle(listInternChecks, (caller) =>
    findTaskPage(caller, isInternCheckOf(caller.user), caller.input),
  ),
  handle(listChecklists, (caller) => findListPage(caller, caller.input)),
  handle(getChecklist, (caller) => readChecklist(caller, caller.input.id)),

  handle(tickTask, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, isDone, note } = caller.input;
      const isIt = eq(tasks.id, id);
      await tx.select({ id: tasks.id }).from(tasks).where(isIt).for('update');
      const [task] = await findTasks(tx, caller, isIt);
      if (!task?.mayTick) throw notYours();
      if (isDone === (task.doneDate !== null)) return;
      const done = { doneAt: caller.clock.now(), doneBy: caller.user.name, note };
      await tx
        .update(tasks)
        .set(isDone ? done : { doneAt: null, doneBy: '', note: '' })
        .where(isIt);
      if (isDone) return;
      await audit(tx, caller, reopenedAction, {
        target: `${task.userName}: ${task.title}`,
        before: { doneBy: task.doneBy, note: task.note },
      });
    }),
  ),

  handle(assignTask, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, ownerId } = caller.input;
      const [task] = await tx.select().from(tasks).where(eq(tasks.id, id));
      const list = await lockManaged(tx, caller, task?.checklistId ?? 0, ownerId);
      const changed = only(
        await tx.update(tasks).set({ ownerId }).where(eq(tasks.id, id)).returning(),
      );
      if (changed.doneAt) throw refused({ zh: '该事项已经完成', en: 'That task is already done' });
      await announce(tx, caller, list, changed);
    }),
  ),

  handle(addTask, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, title, ownerId, dueDate } = caller.input;
      const list = await lockManaged(tx, caller, id, ownerId);
      if (list.total >= MOST_TASKS) {
        throw refused({
          zh: `一份清单最多 ${MOST_TASKS} 项`,
          en: `A checklist holds up to ${MOST_TASKS} tasks`,
        });
      }
      const offsetDays = (Date.parse(dueDate) - Date.parse(list.day)) / DAY_MS;
      const values = { checklistId: id, title, ownerId, offsetDays, duty: 'hr' as const };
      await announce(tx, caller, list, only(await tx.insert(tasks).values(values).returning()));
    }),
  ),
];
