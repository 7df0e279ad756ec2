import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { badValue, notFound, Refusal, refused } from '@/hrmserver/platform/refusal';
import type { Locale } from '@/lib/common/locale';
import type { Design, Step } from '@/lib/contract/approval-design';
import { allSteps, labelOf } from '@/lib/contract/approval-rules';
import type { previewRoute, submission } from '@/lib/contract/approvals';
import { Errno } from '@/lib/contract/errno';
import { storeFiles, takeFiles } from './attachments';
import { findVersion, openCase, REQUEST } from './case';
import { describeRoute, findNames, findStepNames, type RouteStep } from './describe-route';
import { applicantOf, notInvolved, type Applicant } from './policy';
import { begin } from './rules/actions';
import { peopleFor } from './rules/advance';
import { routeOf } from './rules/route';
import type { World } from './rules/run';
import { readValues, summaryOf, translate, type ValueLabels, type Values } from './rules/values';
import { storeCase } from './store-case';
import { kinds, requests, type ApprovalRequest, type Kind } from './tables';
import { findLine, worldOf } from './world';

export const KIND = { zh: '申请类型', en: 'kind of request' };

const REQUESTS_AN_HOUR = 200;

export interface Submission extends z.output<typeof submission> {
  kindId: number;
  values: Record<string, unknown>;
  /** From an area alone: an applicant could otherwise show two approvers different things. */
  labels?: ValueLabels;
  /** For an area that lets an administrator file for someone, whose request and route it then is. */
  applicantId?: number;
  /** For a request about someone else. The area has checked that the caller may make it. */
  subjectId?: number;
}

export async function requireOwn(
  { db, user }: SignedIn,
  kindId: number,
  id: number,
): Promise<ApprovalRequest> {
  const request = await requireRow(db, requests, REQUEST, id);
  if (request.applicantId !== user.id || request.kindId !== kindId) throw notInvolved();
  return request;
}

/** A returned request keeps its version, and a new one gets the latest. */
export async function findDesignFor(
  caller: SignedIn,
  kindId: number,
  returnedId?: number,
): Promise<{ kind: Kind; design: Design; number: number }> {
  const { db } = caller;
  const { isOn, published } = await requireRow(db, kinds, KIND, kindId);
  const number = returnedId
    ? (await requireOwn(caller, kindId, returnedId)).versionNumber
    : published;
  if (!returnedId && !(isOn && published > 0))
    throw refused({
      zh: '这类申请目前不能发起',
      en: 'This kind of request cannot be made at present',
    });
  return { ...(await findVersion(db, kindId, number)), number };
}

export function summariesOf(
  design: Design,
  values: Values,
  labels: ValueLabels,
): Pick<ApprovalRequest, 'summary' | 'summaryEn'> {
  const summaryIn = (locale: Locale): string =>
    summaryOf(
      locale,
      design.form,
      { ...values, ...translate(locale, design.form, values, labels) },
      allSteps(design.flow).flatMap(({ hiddenFields }) => hiddenFields),
    );
  return { summary: summaryIn('zh'), summaryEn: summaryIn('en') };
}

export async function routeFor(
  db: Db,
  { deptId }: Pick<Applicant, 'deptId'>,
  design: Design,
  values: Values,
): Promise<Step[]> {
  return routeOf(
    design,
    values,
    (await findLine(db, deptId)).map(({ id }) => id),
  );
}

/** Whose managers and department decide the route. */
async function lineOf(
  db: Db,
  applicant: Applicant,
  subjectId: number | undefined,
): Promise<Pick<ApprovalRequest, 'subjectId' | 'deptId'>> {
  if (!subjectId) return { subjectId: null, deptId: applicant.deptId };
  const { deptId } = await requireRow(db, users, { zh: '员工', en: 'person' }, subjectId);
  return { subjectId, deptId };
}

export async function preview(
  caller: SignedIn,
  input: z.output<typeof previewRoute.request>,
): Promise<RouteStep[]> {
  const { db, clock, locale } = caller;
  const applicant = await applicantOf(caller, input);
  const { kind, design } = await findDesignFor(caller, input.kindId, input.id);
  const line = await lineOf(db, applicant, input.subjectId);
  const route = await routeFor(db, line, design, readValues(design.form, input.values).values);
  const world = worldOf(
    db,
    clock,
    { ...line, applicantId: applicant.id, choices: input.choices },
    kind.adminId,
  );
  const nameOfStep = await findStepNames(db, route);
  return describeRoute(db, (step) => nameOfStep(step, locale), route, applicant.id, world);
}

async function checkedValues(
  { db }: SignedIn,
  { form }: Design,
  given: Submission['values'],
): Promise<Values> {
  const { values, faults } = readValues(form, given);
  const named = form.filter(({ key, type }) => type === 'person' && values[key]);
  const nameOf = await findNames(
    db,
    named.map(({ key }) => Number(values[key])),
  );
  for (const { key } of named.filter((field) => !nameOf(Number(values[field.key])))) {
    faults[`values.${key}`] = { zh: '这位同事不存在', en: 'There is no such person' };
  }
  const [path, fault] = Object.entries(faults)[0] ?? [];
  const field = form.find(({ key }) => key === path?.split('.')[1]);
  if (!field || !fault) return values;
  const label = labelOf(field);
  throw new Refusal(
    Errno.badValue,
    { zh: `${label.zh}：${fault.zh}`, en: `${label.en}: ${fault.en}` },
    faults,
  );
}

async function requireApprovers(
  db: Db,
  route: Step[],
  applicantId: number,
  world: World,
): Promise<void> {
  for (const step of route.filter(({ type }) => type === 'approver')) {
    if (step.by === 'choice' && (await world.namedBy(step)).every((id) => id === applicantId)) {
      throw badValue(`choices.${step.key}`, {
        zh: '请选择一位其他同事作为审批人',
        en: 'Choose someone else to approve it',
      });
    }
    if ((await peopleFor(step, applicantId, world)).ids.length > 0) continue;
    const nameOfStep = await findStepNames(db, [step]);
    throw refused({
      zh: `“${nameOfStep(step, 'zh')}”这一步找不到审批人，请联系人事`,
      en: `Nobody can approve the step “${nameOfStep(step, 'en')}”; ask HR`,
    });
  }
}

/** The request that this key has already made. */
async function findRepeated(
  tx: Tx,
  applicantId: number,
  requestKey: string | undefined,
): Promise<number | undefined> {
  if (!requestKey) return undefined;
  await oneAtATime(tx, `approval:${applicantId}:${requestKey}`);
  const isIt = and(eq(requests.applicantId, applicantId), eq(requests.requestKey, requestKey));
  return (await tx.select({ id: requests.id }).from(requests).where(isIt))[0]?.id;
}

/**
 * Makes or resubmits a request, and resolves to its id. An area stores its own record in `record`,
 * which runs in the same transaction, before the first step, and not at all for a repeat.
 */
export async function submit(
  caller: SignedIn,
  input: Submission,
  record?: (tx: Tx, requestId: number) => Promise<void>,
): Promise<number> {
  const { db, clock } = caller;
  const applicant = await applicantOf(caller, input);
  const { kindId, requestKey, labels = {} } = input;
  const { kind, design, number } = await findDesignFor(caller, kindId, input.id);
  if (kind.applyPath && !record)
    throw refused({
      zh: '这类申请须在它自己的页面发起',
      en: 'This kind of request is made on its own screen',
    });
  const values = await checkedValues(caller, design, input.values);
  const attached = await takeFiles(caller, design.form, values);
  const line = await lineOf(db, applicant, input.subjectId);
  const route = await routeFor(db, line, design, values);
  const [department] = await db
    .select()
    .from(departments)
    .where(eq(departments.id, applicant.deptId ?? 0));
  const content = {
    requestKey,
    values,
    labels,
    ...line,
    deptName: department?.name ?? '',
    choices: Object.fromEntries(
      route.filter(({ by }) => by === 'choice').map(({ key }) => [key, input.choices[key] ?? []]),
    ),
    ...summariesOf(design, values, labels),
  };
  await countTry(caller, {
    key: `approval-submit:${caller.user.id}`,
    tries: REQUESTS_AN_HOUR,
    minutes: 60,
  });

  const write = async (tx: Tx): Promise<ApprovalRequest> => {
    if (!input.id) {
      const isKept = await tx
        .select({ id: kinds.id })
        .from(kinds)
        .where(eq(kinds.id, kindId))
        .for('key share');
      if (isKept.length === 0) throw notFound(KIND);
      const start = {
        kindId,
        versionNumber: number,
        applicantId: applicant.id,
        status: 'running' as const,
        round: 0,
        pass: 0,
        at: -1,
        routeKeys: [],
      };
      return only(
        await tx
          .insert(requests)
          .values({ ...start, ...content, createdAt: clock.now() })
          .returning(),
      );
    }
    const { id, status } = await lockRow(tx, requests, REQUEST, { id: input.id });
    if (status !== 'returned')
      throw refused({
        zh: '只有被退回的申请可以重新提交',
        en: 'Only a returned request can be resubmitted',
      });
    return only(await tx.update(requests).set(content).where(eq(requests.id, id)).returning());
  };

  return db.transaction(async (tx) => {
    await excludeHandOver(tx);
    const repeated = await findRepeated(tx, applicant.id, requestKey);
    if (repeated) return repeated;
    const opened = await openCase(tx, clock, await write(tx));
    const { id } = opened.request;
    await requireApprovers(tx, route, applicant.id, opened.world);
    await storeFiles(tx, caller, id, attached);
    await record?.(tx, id);
    await begin(opened.run, route, opened.world);
    await storeCase(tx, caller, opened);
    return id;
  });
}
