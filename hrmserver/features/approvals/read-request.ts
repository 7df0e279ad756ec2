import { and, eq, isNull } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { publish } from '@/hrmserver/platform/events';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { FormField, Step } from '@/lib/contract/approval-design';
import { allSteps } from '@/lib/contract/approval-rules';
import type { getRequestForm, requestDetail } from '@/lib/contract/approvals';
import { approvalsChanged } from './announce';
import { findFiles } from './attachments';
import { nameOfKind, numberOf, openCase, REQUEST, summaryText, type Case } from './case';
import { describeRoute, findNames, findStepNames } from './describe-route';
import { applyPathOf } from './kinds';
import { requireStanding, type Standing } from './policy';
import { passedSteps } from './rules/actions';
import { currentTasks, hasAgreed, isOpen, isUnderWay, modeOf } from './rules/run';
import { translate } from './rules/values';
import { findDesignFor, requireOwn } from './submit';
import { copies, events, requests, type ApprovalRequest } from './tables';

type Detail = z.output<typeof requestDetail>;

/** The values of these fields alone. */
async function shownValues(
  db: Db,
  request: ApprovalRequest,
  form: FormField[],
): Promise<Pick<Detail, 'form' | 'values' | 'people'>> {
  const hasFiles = form.some(({ type }) => type === 'file');
  const all: Record<string, unknown> = {
    ...request.values,
    ...(hasFiles && (await findFiles(db, request.id))),
  };
  const ids = form
    .filter(({ key, type }) => type === 'person' && all[key])
    .map(({ key }) => Number(all[key]));
  const nameOf = await findNames(db, ids);
  return {
    form,
    values: Object.fromEntries(
      form.filter(({ key }) => key in all).map(({ key }) => [key, all[key]]),
    ),
    people: ids.map((id) => ({ id, name: nameOf(id) })),
  };
}

export async function readForm(
  caller: SignedIn,
  { kindId, fromId }: z.output<typeof getRequestForm.request>,
): Promise<z.output<typeof getRequestForm.reply>> {
  const from = fromId ? await requireOwn(caller, kindId, fromId) : undefined;
  const isReturned = from?.status === 'returned';
  const { kind, design } = await findDesignFor(caller, kindId, isReturned ? fromId : undefined);
  const filled = from
    ? await shownValues(caller.db, from, design.form)
    : { form: design.form, values: {}, people: [] };
  return {
    ...filled,
    name: nameOfKind(kind)[caller.locale],
    description: kind.description,
    isReturned,
  };
}

function actionsOf(
  { modules }: SignedIn,
  { run, kind }: Case,
  { isApplicant, isAdministrator, task }: Standing,
): Detail['actions'] {
  const allowed = {
    decide: task !== undefined,
    comment: true,
    nudge: isApplicant && run.status === 'running',
    withdraw: isApplicant && isUnderWay(run),
    resubmit: isApplicant && run.status === 'returned',
    copy:
      isApplicant &&
      !isUnderWay(run) &&
      kind.isOn &&
      !hooksOf(modules, 'uncopiedKind').includes(kind.key ?? ''),
    manage: isAdministrator && isUnderWay(run),
  };
  return (Object.keys(allowed) as Detail['actions']).filter((action) => allowed[action]);
}

async function aheadOf(
  db: Db,
  { run, world }: Case,
  nameOf: (id: number) => string,
  nameOfStep: (step: Step) => string,
): Promise<Detail['ahead']> {
  const step = run.route[run.at];
  if (run.status !== 'running' || !step) return [];
  const people = currentTasks(run)
    .filter((task) => isOpen(task) || hasAgreed(task))
    .sort((a, b) => a.seat - b.seat || a.place - b.place)
    .map(({ userId, status }) => ({ id: userId, name: nameOf(userId), status }));
  const later = await describeRoute(
    db,
    nameOfStep,
    run.route.slice(run.at + 1),
    run.applicantId,
    world,
  );
  return [{ ...step, name: nameOfStep(step), mode: modeOf(step), people }, ...later];
}

function viewPathOf({ modules }: SignedIn, { kind, request }: Case): string | undefined {
  return hooksOf(modules, 'viewPathOf')
    .map((hooks) => hooks[kind.key ?? '']?.(request.id))
    .find(Boolean);
}

async function markRead({ db, clock, user }: SignedIn, requestId: number): Promise<void> {
  const isUnread = and(
    eq(copies.requestId, requestId),
    eq(copies.userId, user.id),
    isNull(copies.readAt),
  );
  const marked = await db.update(copies).set({ readAt: clock.now() }).where(isUnread).returning();
  if (marked.length > 0) await publish(db, approvalsChanged, [user.id]);
}

export async function readRequest(caller: SignedIn, id: number): Promise<Detail> {
  const { db, clock, locale, user } = caller;
  const opened = await openCase(db, clock, await requireRow(db, requests, REQUEST, id));
  const standing = await requireStanding(db, caller, opened);
  const { request, kind, design, run } = opened;
  const { task, hiddenFields } = standing;
  await markRead(caller, id);

  const log = await db.select().from(events).where(eq(events.requestId, id)).orderBy(events.id);
  const nameOf = await findNames(db, [
    ...log.flatMap((one) => [one.actorId, one.forId, one.targetId]),
    ...run.tasks.map(({ userId }) => userId),
  ]);
  const steps = allSteps(design.flow);
  const nameOfStep = await findStepNames(db, steps);
  const stepNames = new Map(steps.map((step) => [step.key, nameOfStep(step, locale)]));
  const form = design.form.filter(({ key }) => !hiddenFields.includes(key));
  const open = run.tasks.filter(isOpen);
  const lastApproverOf = (key: string): string =>
    nameOf(run.tasks.findLast((one) => one.stepKey === key && hasAgreed(one))?.userId ?? null);
  return {
    ...request,
    ...(await shownValues(db, request, form)),
    translated: translate(locale, form, request.values, request.labels),
    summary: summaryText(request)[locale],
    number: numberOf(id),
    kindName: nameOfKind(kind)[locale],
    applicantName: nameOf(request.applicantId),
    createDate: clock.format(request.createdAt),
    waitingFor: open
      .filter(({ status }) => status === 'pending')
      .map(({ userId }) => nameOf(userId)),
    taskId: task?.id,
    forName: task && task.userId !== user.id ? nameOf(task.userId) : undefined,
    events: log.map((event) => ({
      ...event,
      stepName: stepNames.get(event.stepKey) ?? '',
      actorName: nameOf(event.actorId),
      forName: nameOf(event.forId),
      targetName: nameOf(event.targetId),
      createDate: clock.format(event.createdAt),
    })),
    ahead: await aheadOf(db, opened, nameOf, (step) => nameOfStep(step, locale)),
    passed: passedSteps(run).map(({ key }) => ({
      key,
      name: `${stepNames.get(key)} · ${lastApproverOf(key)}`,
    })),
    openTasks: standing.isAdministrator
      ? open.map((one) => ({ id: one.id ?? 0, name: nameOf(one.userId) }))
      : [],
    applyPath: applyPathOf(kind),
    viewPath: hiddenFields.length === 0 ? viewPathOf(caller, opened) : undefined,
    actions: actionsOf(caller, opened, standing),
  };
}

/** Who has approved a request since it was last submitted, each once, with the day. */
export async function findApprovals(
  { db, clock }: Pick<SignedIn, 'db' | 'clock'>,
  id: number,
): Promise<{ name: string; date: string }[]> {
  const log = await db.select().from(events).where(eq(events.requestId, id)).orderBy(events.id);
  const agreed = log
    .slice(log.findLastIndex(({ kind }) => kind === 'resubmitted') + 1)
    .filter(({ kind }) => kind === 'approved' || kind === 'addedAfter');
  const days = new Map(
    agreed.map((one) => [one.actorId, clock.format(one.createdAt).slice(0, 10)]),
  );
  const nameOf = await findNames(db, [...days.keys()]);
  return [...days].map(([actorId, date]) => ({ name: nameOf(actorId), date }));
}
