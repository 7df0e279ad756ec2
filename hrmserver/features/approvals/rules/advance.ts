import type { Step } from '@/lib/contract/approval-design';
import {
  cancelOpenTasks,
  currentTasks,
  hasAgreed,
  hasPartIn,
  isOpen,
  modeOf,
  type Run,
  type Task,
  type World,
} from './run';

export interface Chosen {
  ids: number[];
  standIn?: 'superior' | 'admin';
}

/** Never the applicant. A step that names only them climbs; one that names nobody goes to an administrator. */
export async function peopleFor(step: Step, applicantId: number, world: World): Promise<Chosen> {
  const others = (ids: number[]): number[] => [...new Set(ids)].filter((id) => id !== applicantId);
  const named = await world.namedBy(step);
  if (others(named).length > 0 || step.type === 'cc') return { ids: others(named) };
  for (const standIn of named.length > 0
    ? (['superior', 'admin'] as const)
    : (['admin', 'superior'] as const)) {
    const [first] = others(await (standIn === 'admin' ? world.admins() : world.superiors()));
    if (first) return { ids: [first], standIn };
  }
  return { ids: [] };
}

/** With nobody at all to ask, it goes back to its applicant. It never passes. */
function strand(run: Run): void {
  cancelOpenTasks(run);
  run.status = 'returned';
  run.happened.push({ kind: 'stranded', stepKey: run.route[run.at]?.key });
}

/** Those who approved the step just before in this round, having seen all that this one shows. */
function justAgreed(run: Run, step: Step): number[] {
  const before = run.route.slice(0, run.at).findLast(({ type }) => type === 'approver');
  if (!before?.hiddenFields.every((key) => step.hiddenFields.includes(key))) return [];
  return currentTasks(run)
    .filter((task) => task.round === run.round && hasAgreed(task))
    .map((task) => task.actorId ?? task.userId);
}

async function enter(run: Run, step: Step, world: World): Promise<void> {
  const { ids } = await peopleFor(step, run.applicantId, world);
  if (step.type === 'cc') {
    run.happened.push(
      ...ids.map((targetId) => ({ kind: 'copied' as const, stepKey: step.key, targetId })),
    );
    return;
  }
  if (ids.length === 0) return strand(run);

  const merged = justAgreed(run, step).filter((id) => ids.includes(id));
  const seated = modeOf(step) === 'any' && merged.length > 0 ? merged.slice(0, 1) : ids;
  run.pass += 1;
  seated.forEach((userId, seat) => {
    const status = merged.includes(userId) ? 'skipped' : 'waiting';
    run.tasks.push({
      round: run.round,
      pass: run.pass,
      stepKey: step.key,
      seat,
      place: 0,
      userId,
      actorId: null,
      status,
    });
    if (status === 'skipped')
      run.happened.push({ kind: 'merged', stepKey: step.key, actorId: userId });
  });
}

function giveTurns(step: Step, open: Task[]): void {
  const queue = open.toSorted((a, b) => a.seat - b.seat || a.place - b.place);
  queue.forEach((task, at) => {
    const isFirst = modeOf(step) === 'sequence' ? at === 0 : queue[at - 1]?.seat !== task.seat;
    task.status = isFirst ? 'pending' : 'waiting';
  });
}

/** Moves on for as long as nothing is left to do at its step. */
export async function advance(run: Run, world: World): Promise<void> {
  while (run.status === 'running') {
    const [step, open] = [run.route[run.at], currentTasks(run).filter(isOpen)];
    if (step && open.length > 0) return giveTurns(step, open);
    const next = run.route[++run.at];
    if (next) await enter(run, next, world);
    else {
      run.status = 'approved';
      run.happened.push({ kind: 'finished' });
    }
  }
}

export function passOn(run: Run, task: Task, userId: number): void {
  run.tasks.push({ ...task, id: undefined, userId, actorId: null, status: 'waiting' });
}

/** Gives the open tasks of those who are no longer active to the successor, or else to a stand-in. */
export async function replaceAbsent(run: Run, world: World, successorId?: number): Promise<void> {
  const open = currentTasks(run).filter(isOpen);
  const active = await world.activeAmong(open.map(({ userId }) => userId));
  for (const task of open.filter(({ userId }) => !active.includes(userId))) {
    const willing = [
      ...(await world.activeAmong(successorId ? [successorId] : [])),
      ...(await world.admins()),
      ...(await world.superiors()),
    ];
    const targetId = willing.find((id) => id !== run.applicantId && !hasPartIn(run, id));
    if (!targetId) return strand(run);
    passOn(run, task, targetId);
    task.status = 'transferred';
    run.happened.push({ kind: 'handedOver', stepKey: task.stepKey, forId: task.userId, targetId });
  }
  await advance(run, world);
}
