import { and, eq } from 'drizzle-orm';
import { peopleInScope, reaches } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, type Refusal } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { hasPermission } from '@/lib/common/permissions';
import { allSteps } from '@/lib/contract/approval-rules';
import { MANAGE_REQUESTS } from '@/lib/contract/approvals';
import { openCase, REQUEST, type Case } from './case';
import { findPrincipals } from './delegation';
import { mayActOn } from './rules/actions';
import type { Task } from './rules/run';
import { copies, requests } from './tables';
import { isActive } from './world';

/** What a person is to a request. */
export interface Standing {
  isApplicant: boolean;
  /** Of someone else's request: nobody administers their own. */
  isAdministrator: boolean;
  /** The task that they can act on now. */
  task?: Task;
  hiddenFields: string[];
}

export const notInvolved = (): Refusal =>
  forbidden({
    zh: '只有相关人员可以查看或处理这个申请',
    en: 'Only those involved can open or act on this request',
  });

/** Nothing for someone who may not open it. A task whose turn never came gives no right. */
async function standingOf(
  db: Db,
  { clock, modules }: Services,
  user: User,
  { request, kind, design, run, stored }: Case,
): Promise<Standing | undefined> {
  if (request.applicantId === user.id)
    return { isApplicant: true, isAdministrator: false, hiddenFields: [] };
  if (request.subjectId === user.id) return undefined;
  const needed = hooksOf(modules, 'permissionToOpen').flatMap((all) => all[kind.key ?? ''] ?? []);
  if (needed.length > 0 && !hasPermission(user, needed)) return undefined;
  const isAdministrator =
    hasPermission(user, [MANAGE_REQUESTS]) &&
    (await reaches(db, user, MANAGE_REQUESTS, request.applicantId));
  const principals = await findPrincipals(db, clock, user.id);
  const task = run.tasks.find((one) => mayActOn(run, one, user.id, principals));
  if (isAdministrator) return { isApplicant: false, isAdministrator, task, hiddenFields: [] };

  for (const hooks of hooksOf(modules, 'mayReadRequestOf')) {
    if (await hooks[kind.key ?? '']?.(db, user, request.id))
      return { isApplicant: false, isAdministrator, task, hiddenFields: [] };
  }

  const held = stored.filter(
    ({ userId, actorId, pendingSince, status }) =>
      actorId === user.id || (userId === user.id && (pendingSince || status === 'skipped')),
  );
  const copied = await db
    .select()
    .from(copies)
    .where(and(eq(copies.requestId, request.id), eq(copies.userId, user.id)));
  const keys = [...held, ...copied, ...(task ? [task] : [])].map(({ stepKey }) => stepKey);
  const steps = allSteps(design.flow).filter(({ key }) => keys.includes(key));
  if (steps.length === 0) return undefined;
  const hiddenFields = design.form
    .map(({ key }) => key)
    .filter((key) => steps.every((step) => step.hiddenFields.includes(key)));
  return { isApplicant: false, isAdministrator, task, hiddenFields };
}

export async function requireStanding(
  db: Db,
  caller: SignedIn,
  opened: Case,
  isAllowed: (standing: Standing) => boolean = () => true,
): Promise<Standing> {
  const standing = await standingOf(db, caller, caller.user, opened);
  if (standing && isAllowed(standing)) return standing;
  throw notInvolved();
}

export async function findStanding(
  db: Db,
  services: Services,
  user: User,
  requestId: number,
): Promise<Standing | undefined> {
  const request = await requireRow(db, requests, REQUEST, requestId);
  return standingOf(db, services, user, await openCase(db, services.clock, request));
}

/** For an area's own page, which shows everything, and so not for someone from whom a field is hidden. */
export async function mayOpenRequest(
  db: Db,
  services: Services,
  user: User,
  requestId: number,
): Promise<boolean> {
  return (await findStanding(db, services, user, requestId))?.hiddenFields.length === 0;
}

export type Applicant = Pick<User, 'id' | 'deptId'>;

/** The caller, or for a new request someone whose requests they administer. */
export async function applicantOf(
  { db, clock, user }: SignedIn,
  { id, applicantId = user.id }: { id?: number; applicantId?: number },
): Promise<Applicant> {
  if (applicantId === user.id) return user;
  const isReached = and(
    eq(users.id, applicantId),
    isActive(clock),
    peopleInScope(user, MANAGE_REQUESTS),
  );
  const [found] = await db
    .select({ id: users.id, deptId: users.deptId })
    .from(users)
    .where(isReached);
  if (found && !id) return found;
  throw forbidden({
    zh: '只能为您管理其申请的在职同事代办',
    en: 'You can file only for a colleague whose requests you administer',
  });
}
