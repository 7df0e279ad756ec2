import { and, desc, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { HOUR } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { refused, type Refusal } from '@/hrmserver/platform/refusal';
import type { decideTask, EventKind, manageRequest } from '@/lib/contract/approvals';
import { numberOf, type Case } from './case';
import { findPrincipals } from './delegation';
import { findNames } from './describe-route';
import { notInvolved, requireStanding } from './policy';
import { decide, mayActOn, reassign, stop, type Decision } from './rules/actions';
import { isOpen, type Task } from './rules/run';
import { changeCase } from './store-case';
import { events, requests, tasks } from './tables';

const NUDGE_HOURS = 4;
const MOST_COMMENTS = 500;
const TASK = { zh: '审批任务', en: 'task' };

const MOVES: EventKind[] = [
  'approved',
  'rejected',
  'returned',
  'transferred',
  'addedBefore',
  'addedAfter',
  'handedOver',
  'withdrawn',
  'cancelled',
];

export const managedAction: AuditAction = {
  name: 'approval.manage',
  label: { zh: '改派或终止申请', en: 'Reassigned or cancelled a request' },
};

function isRepeat(
  task: Task,
  actorId: number,
  { action, userId }: Decision,
  { run }: Case,
): boolean {
  const isSeated = run.tasks.some(
    (other) => other.pass === task.pass && other.seat === task.seat && other.userId === userId,
  );
  if (action === 'addBefore') return task.status === 'waiting' && isSeated;
  const left = {
    approve: 'approved',
    addAfter: 'approved',
    reject: 'rejected',
    return: 'returned',
    transfer: 'transferred',
  };
  return (
    task.actorId === actorId &&
    task.status === left[action] &&
    (isSeated || (action !== 'transfer' && action !== 'addAfter'))
  );
}

/** Names whoever got there first. */
async function tooLate(tx: Tx, { request }: Case, task: Task): Promise<Refusal> {
  if (task.status === 'waiting')
    return refused({ zh: '还没有轮到您', en: 'It is not your turn yet' });
  const [last] = await tx
    .select()
    .from(events)
    .where(and(eq(events.requestId, request.id), inArray(events.kind, MOVES)))
    .orderBy(desc(events.id))
    .limit(1);
  const first = task.actorId ?? last?.actorId ?? null;
  const name = (await findNames(tx, [first]))(first);
  const number = numberOf(request.id);
  return refused({
    zh: `${number} 已由${name || '系统'}处理`,
    en: `${name || 'The system'} has already acted on ${number}`,
  });
}

/** An area stores what goes with the decision in `record`, which runs just before it, and not for a repeat. */
export async function actOnTask(
  caller: SignedIn,
  { taskId, ...decision }: z.output<typeof decideTask.request>,
  record?: (tx: Tx, requestId: number) => Promise<void>,
): Promise<void> {
  const { db, clock, user } = caller;
  const { requestId } = await requireRow(db, tasks, TASK, taskId);
  const principals = await findPrincipals(db, clock, user.id);
  await db.transaction((tx) =>
    changeCase(tx, caller, requestId, async (opened) => {
      const { run, world } = opened;
      const task = run.tasks.find(({ id }) => id === taskId);
      if (!task) throw notInvolved();
      opened.decider = caller;
      if (mayActOn(run, task, user.id, principals)) {
        await record?.(tx, requestId);
        return decide(run, task, user.id, decision, world);
      }
      const wasTheirs =
        task.userId === user.id ||
        task.actorId === user.id ||
        (task.status !== 'pending' && principals.includes(task.userId));
      if (!wasTheirs) throw notInvolved();
      if (!isRepeat(task, user.id, decision, opened)) throw await tooLate(tx, opened, task);
    }),
  );
}

export function addComment(caller: SignedIn, id: number, comment: string): Promise<void> {
  return caller.db.transaction((tx) =>
    changeCase(tx, caller, id, async (opened) => {
      await requireStanding(tx, caller, opened);
      if (
        (await tx.$count(events, and(eq(events.requestId, id), eq(events.kind, 'commented')))) >=
        MOST_COMMENTS
      ) {
        throw refused({
          zh: `一个申请最多 ${MOST_COMMENTS} 条评论`,
          en: `A request holds ${MOST_COMMENTS} comments at most`,
        });
      }
      opened.run.happened.push({ kind: 'commented', actorId: caller.user.id, comment });
    }),
  );
}

export function nudge(caller: SignedIn, id: number): Promise<void> {
  const { db, clock, user } = caller;
  return db.transaction((tx) =>
    changeCase(tx, caller, id, async ({ request, run }) => {
      if (request.applicantId !== user.id) throw notInvolved();
      if (run.status !== 'running')
        throw refused({ zh: '这个申请不在审批中', en: 'This request is not waiting for anyone' });
      if (request.nudgedAt && request.nudgedAt > clock.after(-NUDGE_HOURS * HOUR)) {
        throw refused({
          zh: `每 ${NUDGE_HOURS} 小时只能催办一次`,
          en: `You can nudge once in ${NUDGE_HOURS} hours`,
        });
      }
      await tx.update(requests).set({ nudgedAt: clock.now() }).where(eq(requests.id, id));
      run.happened.push({ kind: 'nudged', actorId: user.id });
    }),
  );
}

export function withdraw(caller: SignedIn, id: number, comment: string): Promise<void> {
  return caller.db.transaction((tx) =>
    changeCase(tx, caller, id, ({ run }) => {
      if (run.applicantId !== caller.user.id) throw notInvolved();
      stop(run, 'withdrawn', { actorId: caller.user.id, comment });
    }),
  );
}

export function manage(
  caller: SignedIn,
  { id, taskId, userId, comment }: z.output<typeof manageRequest.request>,
): Promise<void> {
  const by = { actorId: caller.user.id, comment };
  return caller.db.transaction((tx) =>
    changeCase(tx, caller, id, async (opened) => {
      const { run, world } = opened;
      await requireStanding(tx, caller, opened, ({ isAdministrator }) => isAdministrator);
      const task = run.tasks.find((one) => one.id === taskId && isOpen(one));
      if (taskId && !task)
        throw refused({ zh: '这项任务已经处理', en: 'That task is no longer open' });
      if (task) await reassign(run, task, by, userId, world);
      else stop(run, 'cancelled', by);
      if (run.happened.length > 0) await audit(tx, caller, managedAction, { target: numberOf(id) });
    }),
  );
}
