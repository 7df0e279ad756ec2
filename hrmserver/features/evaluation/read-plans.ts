import { and, desc, eq, exists, gte, inArray, isNull, lt, ne, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { users } from '@/hrmserver/platform/identity/tables';
import { gradeOf } from '@/lib/common/scoring';
import type {
  exportParticipants,
  getPlan,
  listParticipants,
  listPlans,
  planRow,
} from '@/lib/contract/evaluation-plans';
import {
  EVALUATION_LIMITS,
  isPublished,
  MANAGE_EVALUATION,
  SHEET_STATE_NAMES,
} from '@/lib/contract/evaluation-words';
import { sheetActions } from './audit-actions';
import { isRunBy, requirePlan } from './policy';
import { findPeople, isChosenBy } from './stages';
import { asPoints } from './store';
import { plans, reviews, sheets, type Plan } from './tables';

const countOf = (where: SQL | undefined): SQL<number> =>
  sql`(count(*) filter (where ${where}))::int`;

const hasScore = sql`coalesce(${sheets.calibrated}, ${sheets.score}) is not null`;

async function rowOf(
  caller: SignedIn,
  plan: Plan,
): Promise<z.output<typeof planRow> & { appeals: number }> {
  const counts = only(
    await caller.db
      .select({
        total: countOf(sql`true`),
        written: countOf(sql`${sheets.handedInAt} is not null`),
        scored: countOf(hasScore),
        settled: countOf(inArray(sheets.state, ['acknowledged', 'answered'])),
        appeals: countOf(eq(sheets.state, 'appealed')),
      })
      .from(sheets)
      .where(and(eq(sheets.planId, plan.id), ne(sheets.state, 'excluded'))),
  );
  const total =
    plan.state === 'draft'
      ? (await findPeople(caller.db, caller, isChosenBy(plan))).length
      : counts.total;
  return { ...plan, ...counts, total, ruleName: plan.scheme.name };
}

export async function findPlans(
  caller: SignedIn,
  query: z.output<typeof listPlans.request>,
): Promise<z.output<typeof listPlans.reply>> {
  const { db, user } = caller;
  const where = and(isRunBy(user), contains(query.keyword, plans.name));
  const page = await readPage(
    db.select().from(plans).where(where).orderBy(desc(plans.id)),
    db.$count(plans, where),
    query,
  );
  return { ...page, list: await Promise.all(page.list.map((plan) => rowOf(caller, plan))) };
}

function isUnassigned({ db }: SignedIn): SQL | undefined {
  const open = db
    .select()
    .from(reviews)
    .where(and(eq(reviews.sheetId, sheets.id), isNull(reviews.reviewerId)));
  return and(ne(sheets.state, 'excluded'), exists(open));
}

/** The scores as this reader may see them. Filters, order and figures all go by these. */
function scoresFor({ user }: SignedIn, plan: Plan): Record<'score' | 'final', SQL<number | null>> {
  const isHidden = sql`${sheets.state} = 'excluded' or (${sheets.userId} = ${user.id} and ${sql.raw(String(!isPublished(plan.state)))})`;
  return {
    score: sql`case when ${isHidden} then null else ${sheets.score} end`,
    final: sql`case when ${isHidden} then null else coalesce(${sheets.calibrated}, ${sheets.score}) end`,
  };
}

const isSeenIn = ({ user }: SignedIn, plan: Plan): SQL | undefined =>
  and(eq(sheets.planId, plan.id), peopleInScope(user, MANAGE_EVALUATION));

export async function readPlan(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof getPlan.reply>> {
  const { db, user } = caller;
  const plan = await requirePlan(db, user, id);
  const named = await db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(amongIds(users.id, [...plan.userIds, ...plan.exceptIds]));
  const all = await db
    .select(scoresFor(caller, plan))
    .from(sheets)
    .innerJoin(users, eq(users.id, sheets.userId))
    .where(isSeenIn(caller, plan));
  const { bands } = plan.scheme;
  const gradesBy = (key: 'score' | 'final'): string[] =>
    all.flatMap((one) => (one[key] === null ? [] : gradeOf(one[key], bands)));
  const [scored, final] = [gradesBy('score'), gradesBy('final')];
  return {
    ...plan,
    ...(await rowOf(caller, plan)),
    users: named.filter((one) => plan.userIds.includes(one.id)),
    except: named.filter((one) => plan.exceptIds.includes(one.id)),
    unassigned: await db.$count(sheets, and(eq(sheets.planId, id), isUnassigned(caller))),
    spread: bands.map(({ grade, from, share }) => ({
      grade,
      from,
      scored: scored.filter((one) => one === grade).length,
      final: final.filter((one) => one === grade).length,
      expected: Math.round((final.length * share) / 100),
    })),
  };
}

type Query = z.output<typeof listParticipants.request>;

function hasGrade(final: SQL, { scheme: { bands } }: Plan, grade: string): SQL | undefined {
  const at = bands.findIndex((band) => band.grade === grade);
  const [band, above] = [bands[at], bands[at - 1]];
  return band ? and(gte(final, band.from * 10), above && lt(final, above.from * 10)) : sql`false`;
}

export async function findParticipants(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listParticipants.reply>> {
  const { db, user } = caller;
  const { state, grade } = query;
  const plan = await requirePlan(db, user, query.planId);
  const scores = scoresFor(caller, plan);
  const inState = (): SQL | undefined => {
    if (state === 'unassigned') return isUnassigned(caller);
    return state === 'unscored'
      ? sql`${sheets.state} <> 'excluded' and not ${hasScore}`
      : state && eq(sheets.state, state);
  };
  const where = and(
    isSeenIn(caller, plan),
    isCalled(query.keyword),
    inState(),
    grade ? hasGrade(scores.final, plan, grade) : undefined,
  );
  const { id, version, userId, deptName, note } = sheets;
  const rows = db
    .select({
      id,
      version,
      userId,
      deptName,
      note,
      state: sheets.state,
      ...scores,
      userName: users.name,
      staffNo: users.staffNo,
    })
    .from(sheets)
    .innerJoin(users, eq(users.id, sheets.userId))
    .where(where)
    .orderBy(sql`${scores.final} desc nulls last`, sheets.id);
  const total = db
    .select({ count: countOf(sql`true`) })
    .from(sheets)
    .innerJoin(users, eq(users.id, sheets.userId))
    .where(where);
  const page = await readPage(
    rows,
    total.then((found) => only(found).count),
    query,
  );
  const tallies = await db
    .select({
      id: reviews.sheetId,
      reviews: countOf(sql`true`),
      reviewsDone: countOf(sql`${reviews.doneAt} is not null`),
      isUnassigned: sql<boolean>`bool_or(${reviews.reviewerId} is null)`,
    })
    .from(reviews)
    .where(
      and(
        amongIds(
          reviews.sheetId,
          page.list.map((row) => row.id),
        ),
        ne(reviews.rater, 'self'),
      ),
    )
    .groupBy(reviews.sheetId);
  const byId = new Map(tallies.map((tally) => [tally.id, tally]));
  return mapPage(page, (row) => ({
    ...row,
    ...(byId.get(row.id) ?? { reviews: 0, reviewsDone: 0, isUnassigned: false }),
    score: asPoints(row.score),
    finalScore: asPoints(row.final),
    grade: row.final === null ? '' : gradeOf(row.final, plan.scheme.bands),
    note: row.userId === user.id ? '' : row.note,
    isOwn: row.userId === user.id,
  }));
}

export async function exportResults(
  caller: SignedIn,
  query: z.output<typeof exportParticipants.request>,
): Promise<Response> {
  const { db, user, locale } = caller;
  const { name } = await requirePlan(db, user, query.planId);
  const page = await findParticipants(caller, {
    ...query,
    page: 1,
    limit: EVALUATION_LIMITS.participants * 2,
  });
  await audit(db, caller, sheetActions.export, { target: name });
  return spreadsheetResponse(caller, page, {
    name: { zh: '考核结果', en: 'Evaluation results' },
    columns: [
      { title: { zh: '计划', en: 'Plan' }, width: 24, value: () => name },
      { title: { zh: '工号', en: 'Staff no.' }, width: 12, value: (row) => row.staffNo },
      { title: { zh: '姓名', en: 'Name' }, width: 14, value: (row) => row.userName },
      { title: { zh: '部门', en: 'Department' }, width: 20, value: (row) => row.deptName },
      {
        title: { zh: '状态', en: 'State' },
        width: 16,
        value: (row) => SHEET_STATE_NAMES[row.state][locale],
      },
      {
        title: { zh: '评分', en: 'Score' },
        width: 10,
        value: (row) => row.score?.toFixed(1) ?? '',
      },
      {
        title: { zh: '最终分', en: 'Final score' },
        width: 12,
        value: (row) => row.finalScore?.toFixed(1) ?? '',
      },
      { title: { zh: '等级', en: 'Grade' }, width: 8, value: (row) => row.grade },
      { title: { zh: '备注', en: 'Note' }, width: 40, value: (row) => row.note },
    ],
  });
}
