import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { requests } from '@/hrmserver/features/approvals/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { mapPage, readPage } from '@/hrmserver/platform/database/queries';
import { isFoundBy } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { monthAfter } from '@/lib/common/months';
import {
  findRunOfRequest,
  getRun,
  getRunReport,
  listRunPeople,
  listRuns,
  RUN_ACTIONS,
  type runReport,
} from '@/lib/contract/pay-runs';
import { LINE_TYPES, LIST_RUNS, PAY_RUNS, PREPARE_RUNS } from '@/lib/contract/pay-words';
import { auditView, payActions } from '../audit-actions';
import { inLocale } from '../rules/line';
import type { RunTotals } from '../rules/report';
import { findItems } from '../schemes/find-book';
import { unseal } from '../sealed';
import { RUN, runs, slips, type Run } from '../tables';
import { workThrough, type Result } from './calculate';
import { fieldsOf, findEntries, NO_ENTRY } from './entries';
import { isEditable, isReached, nameOfRun, reachesRun, requireRun } from './policy';
import { belongsTo, hasEntryIn, hasSlipIn, isOnRoster, isSlipOf } from './roster';

const totalsOf = (
  { cipher }: SignedIn,
  run: Pick<Run, 'state' | 'totals'>,
): RunTotals | undefined =>
  run.state !== 'draft' && run.totals ? unseal(cipher, run.totals) : undefined;

export function resultOf(caller: SignedIn, run: Run): Result | undefined {
  const totals = totalsOf(caller, run);
  return totals && run.report ? { totals, report: unseal(caller.cipher, run.report) } : undefined;
}

async function viewRun(caller: SignedIn, id: number): Promise<Run> {
  const run = await requireRun(caller.db, caller.user, LIST_RUNS, id);
  await auditView(caller, payActions.viewRun, nameOfRun(run));
  return run;
}

async function actionsOn(
  { db, user }: SignedIn,
  run: Run,
): Promise<(typeof RUN_ACTIONS)[number][]> {
  const prepares = await reachesRun(db, user, PREPARE_RUNS, run.id);
  const pays = await reachesRun(db, user, PAY_RUNS, run.id);
  const permitted = {
    edit: prepares && isEditable(run),
    calculate: prepares && isEditable(run),
    submit: prepares && run.state === 'calculated',
    reopen: prepares && run.state === 'approving',
    pay: pays && run.state === 'locked',
    bankSheet: pays && run.state === 'locked',
    publish: pays && run.state === 'paid',
    taxSheet: pays && run.lockedAt !== null,
    register: run.state !== 'draft',
  };
  return RUN_ACTIONS.filter((action) => permitted[action]);
}

async function readReport(caller: SignedIn, run: Run): Promise<z.output<typeof runReport>> {
  const { db, user, locale } = caller;
  const { totals, report } = resultOf(caller, run) ?? (await workThrough(caller, run));
  const isOutdated =
    run.state === 'approving' && (await workThrough(caller, run)).report.digest !== report.digest;
  const isLastMonths = and(
    eq(runs.entityId, run.entityId),
    eq(runs.kind, 'regular'),
    eq(runs.month, monthAfter(run.month, -1)),
    isReached(user, LIST_RUNS),
  );
  const [earlier] = run.kind === 'regular' ? await db.select().from(runs).where(isLastMonths) : [];
  const last = earlier && resultOf(caller, earlier);
  const lastLines = last?.report.lines ?? [];
  const gone = lastLines
    .filter(({ key }) => !report.lines.some((line) => line.key === key))
    .map((line) => ({ ...line, amount: '0.00' }));
  const lines = [...report.lines, ...gone].map((line) => ({
    ...line,
    name: line.name[locale],
    last: last ? (lastLines.find(({ key }) => key === line.key)?.amount ?? '0.00') : '',
  }));
  return {
    totals,
    isOutdated,
    last: last?.totals,
    lines: LINE_TYPES.flatMap((type) => lines.filter((line) => line.type === type)),
    departments: report.departments,
    checks: report.checks.map((check) => ({
      ...check,
      list: check.list.map((one) => ({ ...one, detail: inLocale(one.detail, locale) })),
    })),
  };
}

export const readingRoutes = [
  handle(listRuns, async (caller) => {
    const { db, user, input } = caller;
    const where = and(
      isReached(user, LIST_RUNS),
      input.entityId ? eq(runs.entityId, input.entityId) : undefined,
    );
    const { id, entityId, entityName, kind, month, payDate, state, totals } = runs;
    const rows = db
      .select({ id, entityId, entityName, kind, month, payDate, state, totals })
      .from(runs)
      .where(where)
      .orderBy(desc(id));
    await auditView(caller, payActions.viewRuns, '');
    const page = await readPage(rows, db.$count(runs, where), input);
    return mapPage(page, (run) => ({ ...run, totals: totalsOf(caller, run) }));
  }),

  handle(findRunOfRequest, async ({ db, user, input }) => {
    const hasIt = sql`${runs.requestIds} @> ${`[${input.id}]`}::text::jsonb`;
    const [run] = await db.select({ id: runs.id }).from(runs).where(hasIt);
    if (!run) throw notFound(RUN);
    return requireRun(db, user, LIST_RUNS, run.id);
  }),

  handle(getRun, async (caller) => {
    const { db, input, locale } = caller;
    const run = await viewRun(caller, input.id);
    const totals = totalsOf(caller, run);
    const preparers = await db
      .select({ name: users.name })
      .from(users)
      .where(inArray(users.id, run.preparerIds));
    const isReturned = and(eq(requests.id, run.requestId ?? 0), eq(requests.status, 'returned'));
    return {
      ...run,
      totals,
      faults: totals?.faults ?? 0,
      isReturned: (await db.$count(requests, isReturned)) > 0,
      preparers: preparers.map(({ name }) => name).join(locale === 'zh' ? '、' : ', '),
      paidOn: run.paidOn ?? '',
      fields: fieldsOf(run.kind, await findItems(db)).map((field) => ({
        ...field,
        label: field.column.title[locale],
      })),
      actions: await actionsOn(caller, run),
    };
  }),

  handle(getRunReport, async (caller) =>
    readReport(caller, await viewRun(caller, caller.input.id)),
  ),

  handle(listRunPeople, async (caller) => {
    const { db, cipher, input } = caller;
    const run = await viewRun(caller, input.id);
    // A search also finds those who left earlier, who may be owed a correction.
    const couldBePaid = or(isOnRoster(run), input.keyword ? belongsTo(run.entityId) : undefined);
    const isIn = isEditable(run) ? couldBePaid : or(hasSlipIn(run), hasEntryIn(run));
    const where = and(isIn, isFoundBy(input.keyword), peopleInScope(caller.user, LIST_RUNS));
    const rows = db
      .select({
        id: users.id,
        name: users.name,
        staffNo: users.staffNo,
        deptName: departments.name,
      })
      .from(users)
      .leftJoin(departments, eq(departments.id, users.deptId))
      .where(where)
      .orderBy(users.id);
    const page = await readPage(rows, db.$count(users, where), input);
    const ids = page.list.map(({ id }) => id);
    const entered = await findEntries(db, cipher, run.id, ids);
    const made = await db
      .select({ id: slips.id, userId: slips.userId, figures: slips.figures })
      .from(slips)
      .where(and(isSlipOf(run), amongIds(slips.userId, ids)));
    const byOwner = new Map(made.map((slip) => [slip.userId, slip]));
    return mapPage(page, (person) => {
      const slip = byOwner.get(person.id);
      const figures = slip && unseal(cipher, slip.figures);
      return {
        ...person,
        ...(entered.get(person.id) ?? NO_ENTRY),
        deptName: figures?.deptName ?? person.deptName ?? '',
        slip: figures && { ...figures.totals, id: slip.id, lastNet: figures.lastNet },
      };
    });
  }),
];
