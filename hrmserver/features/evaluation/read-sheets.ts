import { and, desc, eq, inArray, isNotNull, ne, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { gradeOf, inTenths, meanOfMarks, weightedMean, type Fraction } from '@/lib/common/scoring';
import type {
  getSheets,
  listMyEvaluations,
  listToReview,
  sheet as sheetSchema,
} from '@/lib/contract/evaluation';
import {
  EVALUATION_LIMITS,
  isPublished,
  RATERS,
  type Rater,
} from '@/lib/contract/evaluation-words';
import { actionsOn, notTheirs, standingOf, type Standing } from './policy';
import { counted, meanOfReviews } from './rules/score';
import { countable, finalOf } from './store';
import { plans, reviews, SHEET, sheets } from './tables';

type Shown = z.output<typeof sheetSchema>;

const pointsOf = (mean: Fraction | undefined): number | null => (mean ? inTenths(mean) / 10 : null);

const isManager = ({ own }: Standing): boolean =>
  own?.rater === 'manager' || own?.rater === 'senior';

/** HR sees scores as they come. The person and their managers see them once they are published. */
const seesScores = (standing: Standing): boolean =>
  standing.isHr ||
  (isPublished(standing.plan.state) &&
    standing.sheet.state !== 'excluded' &&
    (standing.isSelf || isManager(standing)));

function resultOf(standing: Standing): Shown['result'] {
  const { sheet, plan } = standing;
  const final = finalOf(sheet);
  if (final === null || !seesScores(standing)) return undefined;
  return {
    score: final / 10,
    grade: gradeOf(final, plan.scheme.bands),
    isCalibrated: final !== sheet.score,
  };
}

function reviewsOf(standing: Standing, nameOf: (id: number | null) => string): Shown['reviews'] {
  const { all, plan, isSelf } = standing;
  const seen: readonly Rater[] = seesScores(standing)
    ? RATERS
    : isSelf || isManager(standing)
      ? ['self']
      : [];
  const done = countable(plan, all);
  return seen.flatMap((rater) => {
    const group = counted(done, rater);
    const [first] = group;
    if (!first) return [];
    const meanAt = (at: number): number | null => {
      const given = group.flatMap(({ marks }) => marks[at] ?? []);
      // A criterion that too few peers marked would show what one of them gave.
      if (rater === 'peer' && given.length < EVALUATION_LIMITS.leastPeers) return null;
      return pointsOf(weightedMean(given.map((mark) => [[BigInt(mark), 1n], 1])));
    };
    return {
      rater,
      reviewerName: rater === 'peer' ? '' : nameOf(first.reviewerId),
      marks: plan.scheme.criteria.map((_, at) => meanAt(at)),
      score: pointsOf(meanOfReviews(group, plan.scheme)),
      comments: group.flatMap(({ comment }) => comment || []).sort(),
    };
  });
}

async function show({ db }: SignedIn, standing: Standing): Promise<Shown> {
  const { plan, sheet, all, isSelf, isHr, own } = standing;
  const named = await db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(
      amongIds(users.id, [sheet.userId, ...all.flatMap(({ reviewerId }) => reviewerId ?? [])]),
    );
  const nameOf = (id: number | null): string => named.find((one) => one.id === id)?.name ?? '';
  const isClose = isSelf || isHr;
  return {
    ...plan,
    ...sheet,
    planName: plan.name,
    planState: plan.state,
    hasSelfScore: plan.weights.self > 0,
    userName: nameOf(sheet.userId),
    // A peer learns neither of a return nor of an appeal.
    state: isClose || isManager(standing) ? sheet.state : peersView(sheet),
    ...(!isSelf && !sheet.handedInAt && { summary: '', outlook: '' }),
    returnNote: isClose || isManager(standing) ? sheet.returnNote : '',
    own,
    reviews: reviewsOf(standing, nameOf),
    result: resultOf(standing),
    appeal: isClose ? sheet.appeal : '',
    answer: isClose ? sheet.answer : '',
    note: isHr ? sheet.note : '',
    reviewers: (isHr ? all : [])
      .filter(({ rater }) => rater !== 'self')
      .map((one) => ({ ...one, name: nameOf(one.reviewerId), isDone: one.doneAt !== null })),
    actions: actionsOn(standing),
  };
}

function peersView({ state, handedInAt }: Standing['sheet']): Shown['state'] {
  if (state === 'excluded') return state;
  return handedInAt ? 'submitted' : 'due';
}

export async function readSheets(
  caller: SignedIn,
  input: z.output<typeof getSheets.request>,
): Promise<Shown[]> {
  const { db, user } = caller;
  const userId = input.userId ?? user.id;
  const found = await db
    .select({ plan: plans, sheet: sheets })
    .from(sheets)
    .innerJoin(plans, eq(plans.id, sheets.planId))
    .where(and(inArray(plans.id, input.planIds), eq(sheets.userId, userId)))
    .orderBy(plans.id);
  const standings = await Promise.all(
    found.map(({ plan, sheet }) => standingOf(db, user, plan, sheet)),
  );
  const open = standings.filter(({ isSelf, isHr, own }) => isSelf || isHr || own);
  if (open.length === 0) throw userId === user.id ? notFound(SHEET) : notTheirs();
  return Promise.all(open.map((standing) => show(caller, standing)));
}

const LATEST = 100;

/** Its state is one in which a reviewer can score it. */
const isReady = sql`(${plans.state} = 'reviewing' or (${plans.state} = 'open' and ${sheets.state} in ('submitted', 'scored')))`;

const isReviewedBy = (userId: number): ReturnType<typeof and> =>
  and(eq(reviews.reviewerId, userId), ne(reviews.rater, 'self'), ne(sheets.state, 'excluded'));

export async function findMine({
  db,
  user,
}: SignedIn): Promise<z.output<typeof listMyEvaluations.reply>> {
  const found = await db
    .select({ plan: plans, sheet: sheets })
    .from(sheets)
    .innerJoin(plans, eq(plans.id, sheets.planId))
    .where(and(eq(sheets.userId, user.id), ne(sheets.state, 'excluded')))
    .orderBy(desc(plans.id))
    .limit(LATEST);
  const all = await db
    .select()
    .from(reviews)
    .where(
      amongIds(
        reviews.sheetId,
        found.map(({ sheet }) => sheet.id),
      ),
    );
  const reviewing = await db
    .select({
      planId: plans.id,
      planName: plans.name,
      planState: plans.state,
      reviewDue: plans.reviewDue,
      total: sql<number>`count(*)::int`,
      done: sql<number>`count(${reviews.doneAt})::int`,
      ready: sql<number>`(count(*) filter (where ${reviews.doneAt} is null and ${isReady}))::int`,
    })
    .from(reviews)
    .innerJoin(sheets, eq(sheets.id, reviews.sheetId))
    .innerJoin(plans, eq(plans.id, sheets.planId))
    .where(isReviewedBy(user.id))
    .groupBy(plans.id)
    .orderBy(desc(plans.id))
    .limit(LATEST);
  const own = found.map(({ plan, sheet }) => {
    const standing = {
      plan,
      sheet,
      isSelf: true,
      isHr: false,
      all: all.filter(({ sheetId }) => sheetId === sheet.id),
    };
    return {
      ...plan,
      ...sheet,
      planName: plan.name,
      planState: plan.state,
      result: resultOf(standing),
      actions: actionsOn(standing),
    };
  });
  return { own, reviewing };
}

export async function findToReview(
  { db, user }: SignedIn,
  query: z.output<typeof listToReview.request>,
): Promise<z.output<typeof listToReview.reply>> {
  const where = and(
    inArray(sheets.planId, query.planIds),
    isReviewedBy(user.id),
    isCalled(query.keyword),
  );
  const rows = db
    .select({
      review: reviews,
      sheet: sheets,
      plan: plans,
      userName: users.name,
      mayScore: sql<boolean>`${isReady}`,
    })
    .from(reviews)
    .innerJoin(sheets, eq(sheets.id, reviews.sheetId))
    .innerJoin(plans, eq(plans.id, sheets.planId))
    .innerJoin(users, eq(users.id, sheets.userId))
    .where(where)
    .orderBy(isNotNull(reviews.doneAt), desc(isReady), sheets.id);
  const total = db
    .select({ count: sql<number>`count(*)::int` })
    .from(reviews)
    .innerJoin(sheets, eq(sheets.id, reviews.sheetId))
    .innerJoin(users, eq(users.id, sheets.userId))
    .where(where);
  const page = await readPage(
    rows,
    total.then((found) => only(found).count),
    query,
  );
  return mapPage(page, ({ review, sheet, plan, ...rest }) => ({
    ...sheet,
    ...rest,
    state: review.rater === 'peer' ? peersView(sheet) : sheet.state,
    planName: plan.name,
    rater: review.rater,
    ownScore: pointsOf(meanOfMarks(review.marks, plan.scheme.criteria)),
  }));
}
