/** A request on its way. The rules change it in place, and the caller stores what changed. */
import type { Step } from '@/lib/contract/approval-design';
import type { EventKind, RequestStatus, TaskStatus } from '@/lib/contract/approvals';

/**
 * Each of a step's own approvers has a `seat`. Whoever takes the task over or is added to it sits in
 * the same seat, and a seat's tasks take their turns by `place`.
 */
export interface Task {
  id?: number;
  round: number;
  /** Counts the times that any approver step was entered. */
  pass: number;
  stepKey: string;
  seat: number;
  place: number;
  userId: number;
  /** Who acted: its approver, or their delegate. */
  actorId: number | null;
  status: TaskStatus;
}

export interface Happening {
  kind: EventKind;
  stepKey?: string;
  actorId?: number;
  forId?: number;
  targetId?: number;
  comment?: string;
}

export interface Run {
  applicantId: number;
  subjectId?: number | null;
  /** Who sent it through its flow again, and so cannot approve that. */
  reopenerId?: number;
  status: RequestStatus;
  /** Goes up with each return. */
  round: number;
  pass: number;
  route: Step[];
  /** Its place in `route`. */
  at: number;
  tasks: Task[];
  /** Only those since it was loaded. */
  happened: Happening[];
}

/** The company, as far as one request needs to ask. Each answer holds active people alone. */
export interface World {
  namedBy(step: Step): Promise<number[]>;
  /** Those above the applicant, nearest first. */
  superiors(): Promise<number[]>;
  admins(): Promise<number[]>;
  activeAmong(ids: number[]): Promise<number[]>;
}

export const isOpen = ({ status }: Task): boolean => status === 'pending' || status === 'waiting';
export const hasAgreed = ({ status }: Task): boolean =>
  status === 'approved' || status === 'skipped';
export const isUnderWay = ({ status }: Pick<Run, 'status'>): boolean =>
  status === 'running' || status === 'returned';

export function currentTasks(run: Run): Task[] {
  return run.tasks.filter(({ pass }) => pass === run.pass);
}

/** Nobody counts twice in one step. */
export function hasPartIn(run: Run, userId: number): boolean {
  return currentTasks(run).some(
    (task) =>
      (isOpen(task) || hasAgreed(task)) && (task.userId === userId || task.actorId === userId),
  );
}

export function modeOf({ by, mode }: Step): Step['mode'] {
  return by === 'chain' ? 'sequence' : mode;
}

export function cancelOpenTasks(run: Run, isSpared: (task: Task) => boolean = () => false): void {
  for (const task of run.tasks) if (isOpen(task) && !isSpared(task)) task.status = 'cancelled';
}
