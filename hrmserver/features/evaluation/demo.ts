import { and, eq, isNull, ne } from 'drizzle-orm';
import { demoCaller } from '@/hrmserver/features/approvals/public';
import { updateMany } from '@/hrmserver/platform/database/bulk';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { quarterAfter, quarterOf, spanOfPeriod } from '@/lib/common/periods';
import { addPlan } from './plans';
import { scoreOf } from './rules/score';
import { move } from './stages';
import { reviews, rules, sheets, type Plan } from './tables';

const SUMMARY =
  '本季度按计划完成了负责的各项工作，主动承担了两项跨部门协作，并整理了常见问题的处理手册。';
const OUTLOOK = '下季度希望在方案设计上多承担一些，并带一位新同事。';
const COMMENTS = {
  self: '',
  manager: '目标完成得扎实，沟通及时。',
  senior: '',
  peer: '合作顺畅，响应很快。',
};

async function launch(hr: SignedIn, quarter: string, summaryDue: string): Promise<Plan> {
  const [firstDay, lastDay] = spanOfPeriod(quarter);
  const ceo = only(await hr.db.select().from(users).where(eq(users.loginName, 'shen.xinghe')));
  const plan = await addPlan(hr, {
    ...{ firstDay, lastDay, summaryDue, deptIds: [], userIds: [], exceptIds: [ceo.id] },
    name: `${quarter.slice(0, 4)} 年第${'一二三四'[Number(quarter.slice(6)) - 1]}季度考核`,
    ruleId: only(await hr.db.select().from(rules)).id,
    reviewDue: dayAfter(summaryDue, 7),
    includesNewcomers: false,
    weights: { self: 10, manager: 70, senior: 0, peer: 20 },
  });
  await move(hr, { id: plan.id, version: 1, state: 'open' });
  return plan;
}

/** Made-up summaries and marks, which are the same in every demo. */
async function fill(
  { db, clock }: SignedIn,
  plan: Plan,
  progressOf: (userId: number) => 'due' | 'submitted' | 'scored',
): Promise<void> {
  const all = await db
    .select({ review: reviews, sheet: sheets })
    .from(reviews)
    .innerJoin(sheets, eq(sheets.id, reviews.sheetId))
    .where(eq(sheets.planId, plan.id));
  const made = all
    .filter(({ review, sheet }) =>
      review.rater === 'self'
        ? progressOf(sheet.userId) !== 'due'
        : progressOf(sheet.userId) === 'scored',
    )
    .map(({ review: { id, rater, sheetId }, sheet }) => ({
      ...{ id, rater, sheetId, comment: COMMENTS[rater], doneAt: clock.now() },
      marks: plan.scheme.criteria.map((_, at) =>
        Math.min(
          100,
          62 + ((sheet.userId * 7) % 19) + ((sheet.userId * 5) % 17) + ((id + at * 3) % 7),
        ),
      ),
    }));
  const written = all.filter(
    ({ review, sheet }) => review.rater === 'self' && progressOf(sheet.userId) !== 'due',
  );
  await db.transaction(async (tx) => {
    await updateMany(tx, reviews, 'id', made);
    await updateMany(
      tx,
      sheets,
      'id',
      written.map(({ sheet: { id, userId } }) => ({
        ...{
          id,
          summary: SUMMARY,
          outlook: OUTLOOK,
          handedInAt: clock.now(),
          state: progressOf(userId),
        },
        score: scoreOf(
          made.filter(({ sheetId, rater }) => sheetId === id && rater !== 'peer'),
          plan.scheme,
          plan.weights,
        ),
      })),
    );
  });
}

export async function addDemoPlans(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:evaluation')) return;
  await writeFact(db, 'demo:evaluation', 'installed');
  const hr = await demoCaller(services, 'hr', 0);
  const staff = only(await db.select().from(users).where(eq(users.loginName, 'staff')));
  const last = quarterAfter(quarterOf(clock.today()), -1);

  const earlier = await launch(hr, last, spanOfPeriod(last)[1]);
  await fill(hr, earlier, () => 'scored');
  await db
    .update(sheets)
    .set({ calibrated: 800, note: '直属上级空缺，由人事给分' })
    .where(and(eq(sheets.planId, earlier.id), isNull(sheets.score)));
  for (const [at, state] of (['reviewing', 'calibrating', 'published'] as const).entries())
    await move(hr, { id: earlier.id, version: at + 2, state });
  await db
    .update(sheets)
    .set({ state: 'acknowledged' })
    .where(and(eq(sheets.planId, earlier.id), ne(sheets.userId, staff.id)));

  const present = await launch(hr, quarterOf(clock.today()), dayAfter(clock.today(), 10));
  await fill(hr, present, (id) =>
    id === staff.id ? 'due' : ((['submitted', 'scored', 'due'] as const)[id % 3] ?? 'due'),
  );
}
