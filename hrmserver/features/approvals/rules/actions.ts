import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Step } from '@/lib/contract/approval-design';
import type { DECISIONS } from '@/lib/contract/approvals';
import { advance, passOn, replaceAbsent } from './advance';
import {
  cancelOpenTasks,
  currentTasks,
  hasPartIn,
  isUnderWay,
  modeOf,
  type Happening,
  type Run,
  type Task,
  type World,
} from './run';

const MOST_TASKS_IN_A_STEP = 300;

export interface Decision {
  action: (typeof DECISIONS)[number];
  comment: string;
  userId?: number | null;
  stepKey?: string;
}

/** `principals` are those who have delegated to this person today. */
export function mayActOn(run: Run, task: Task, userId: number, principals: number[]): boolean {
  if (task.status !== 'pending' || userId === run.applicantId || userId === run.subjectId)
    return false;
  return task.userId === userId || (principals.includes(task.userId) && !hasPartIn(run, userId));
}

/** Starts a round from the first step. */
export async function begin(
  run: Run,
  route: Step[],
  world: World,
  cause: Happening = {
    kind: run.round === 0 ? 'submitted' : 'resubmitted',
    actorId: run.applicantId,
  },
): Promise<void> {
  run.happened.push(cause);
  Object.assign(run, { status: 'running', round: run.round + 1, route, at: -1 });
  await advance(run, world);
}

export function passedSteps(run: Run): Step[] {
  return run.route.slice(0, Math.max(run.at, 0)).filter(({ type }) => type === 'approver');
}

async function requireNewcomer(
  run: Run,
  userId: number | null | undefined,
  world: World,
): Promise<number> {
  const fault = (zh: string, en: string): Error => badValue('userId', { zh, en });
  if (!userId) throw fault('请选择一位同事', 'Choose a colleague');
  if (userId === run.applicantId || userId === run.reopenerId)
    throw fault('申请人不能审批自己的申请', 'Nobody can approve their own request');
  if (userId === run.subjectId)
    throw fault('当事人不能审批关于自己的申请', 'Nobody can approve a request about themselves');
  if (hasPartIn(run, userId))
    throw fault('这位同事已在这一步中', 'That person is already part of this step');
  if ((await world.activeAmong([userId])).length === 0)
    throw fault('这位同事的账号不存在或已停用', 'That account is disabled or does not exist');
  if (currentTasks(run).length >= MOST_TASKS_IN_A_STEP)
    throw fault('这一步转交和加签的次数过多', 'This step has been passed on too many times');
  return userId;
}

/** The task keeps its turn unless `offset` is 0, which puts the newcomer before it. */
function addSigner(run: Run, task: Task, userId: number, offset: 0 | 1): void {
  const place = task.place + offset;
  for (const other of currentTasks(run))
    if (other.seat === task.seat && other.place >= place) other.place += 1;
  passOn(run, { ...task, place }, userId);
}

function agree(run: Run, task: Task): void {
  task.status = 'approved';
  const step = run.route[run.at];
  if (step && modeOf(step) === 'any') cancelOpenTasks(run, ({ seat }) => seat === task.seat);
}

function sendBack(run: Run, stepKey: string | undefined): void {
  const step = passedSteps(run).find(({ key }) => key === stepKey);
  if (stepKey && !step)
    throw badValue('stepKey', {
      zh: '只能退回到已经过的步骤',
      en: 'It can only go back to a step that it has passed',
    });
  cancelOpenTasks(run);
  if (step) Object.assign(run, { round: run.round + 1, at: run.route.indexOf(step) - 1 });
  else run.status = 'returned';
}

/** The caller has checked `mayActOn`. After a refusal the run is spoilt, and must not be stored. */
export async function decide(
  run: Run,
  task: Task,
  actorId: number,
  decision: Decision,
  world: World,
): Promise<void> {
  const { action, comment } = decision;
  if (actorId === run.reopenerId)
    throw refused({
      zh: '这次重新审批由您发起，须由别人处理',
      en: 'You sent this for approval again, so someone else must decide it',
    });
  if (!comment && (action === 'reject' || action === 'return')) {
    throw badValue('comment', { zh: '请说明原因', en: 'Give a reason' });
  }
  const record = (kind: Happening['kind'], targetId?: number): void => {
    const forId = actorId === task.userId ? undefined : task.userId;
    run.happened.push({ kind, stepKey: task.stepKey, actorId, forId, targetId, comment });
  };
  task.actorId = actorId;

  if (action === 'approve') {
    record('approved');
    agree(run, task);
  } else if (action === 'reject') {
    record('rejected');
    task.status = run.status = 'rejected';
    cancelOpenTasks(run);
  } else if (action === 'return') {
    record('returned', decision.stepKey ? undefined : run.applicantId);
    task.status = 'returned';
    sendBack(run, decision.stepKey);
  } else {
    const userId = await requireNewcomer(run, decision.userId, world);
    record(
      ({ transfer: 'transferred', addBefore: 'addedBefore', addAfter: 'addedAfter' } as const)[
        action
      ],
      userId,
    );
    if (action === 'transfer') {
      passOn(run, task, userId);
      task.status = 'transferred';
    } else addSigner(run, task, userId, action === 'addAfter' ? 1 : 0);
    if (action === 'addAfter') agree(run, task);
    if (action === 'addBefore') task.actorId = null;
  }
  if (run.status === 'running') await replaceAbsent(run, world);
}

/** An administrator's, who is not its approver and so leaves no mark on the task. */
export async function reassign(
  run: Run,
  task: Task,
  by: { actorId: number; comment: string },
  userId: number | null | undefined,
  world: World,
): Promise<void> {
  const targetId = await requireNewcomer(run, userId, world);
  passOn(run, task, targetId);
  task.status = 'transferred';
  run.happened.push({
    kind: 'handedOver',
    stepKey: task.stepKey,
    forId: task.userId,
    targetId,
    ...by,
  });
  await advance(run, world);
}

/** Doing it again changes nothing. */
export function stop(
  run: Run,
  status: 'withdrawn' | 'cancelled',
  by: Pick<Happening, 'actorId' | 'comment'>,
): void {
  if (run.status === status) return;
  if (!isUnderWay(run))
    throw refused({ zh: '这个申请已经结束', en: 'This request has already ended' });
  cancelOpenTasks(run);
  run.status = status;
  run.happened.push({ kind: status, ...by });
}
