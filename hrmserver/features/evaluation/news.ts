import { and, eq, inArray, isNull, ne } from 'drizzle-orm';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import { sheetPath, toReviewPath, writePath } from '@/lib/contract/evaluation-words';
import { plans, reviews, sheets, type Plan } from './tables';

interface News {
  key: string;
  title: Text;
  content?: Text;
  link: string;
}

/** No message ever holds a score. Resolves to how many were told. */
export async function tellOfPlan(
  db: Db,
  services: Services,
  plan: Plan,
  userIds: number[],
  news: News,
): Promise<number> {
  if (isQuiet(services) || userIds.length === 0) return 0;
  const { key, title, link, content = { zh: '', en: '' } } = news;
  return tell(db, services, userIds, {
    key: `evaluation:${plan.id}:${key}`,
    type: 'info',
    title: { zh: `${title.zh}：${plan.name}`, en: `${title.en}: ${plan.name}` },
    content,
    link,
  });
}

const dueBy = (day: string): Text => ({ zh: `请于 ${day} 前完成`, en: `Due by ${day}` });

async function findOwners(
  db: Db,
  plan: Plan,
  ...states: (typeof sheets.$inferSelect)['state'][]
): Promise<number[]> {
  const found = await db
    .select({ id: sheets.userId })
    .from(sheets)
    .where(and(eq(sheets.planId, plan.id), inArray(sheets.state, states)));
  return found.map(({ id }) => id);
}

export async function callWriters(
  db: Db,
  services: Services,
  plan: Plan,
  key: string,
): Promise<number> {
  return tellOfPlan(db, services, plan, await findOwners(db, plan, 'due', 'returned'), {
    key: `write:${key}`,
    title: { zh: '请填写工作总结', en: 'Your summary is due' },
    content: dueBy(plan.summaryDue),
    link: writePath([plan.id]),
  });
}

export const callToScore = (
  db: Db,
  services: Services,
  plan: Plan,
  userIds: number[],
  key: string,
): Promise<number> =>
  tellOfPlan(db, services, plan, userIds, {
    key: `score:${key}`,
    title: { zh: '请您评分', en: 'There are people for you to score' },
    content: dueBy(plan.reviewDue),
    link: toReviewPath(plan.id),
  });

export async function callReviewers(
  db: Db,
  services: Services,
  plan: Plan,
  key: string,
): Promise<number> {
  const isReady =
    plan.state === 'open'
      ? inArray(sheets.state, ['submitted', 'scored'])
      : ne(sheets.state, 'excluded');
  const owing = await db
    .selectDistinct({ id: reviews.reviewerId })
    .from(reviews)
    .innerJoin(sheets, eq(sheets.id, reviews.sheetId))
    .where(
      and(eq(sheets.planId, plan.id), isReady, ne(reviews.rater, 'self'), isNull(reviews.doneAt)),
    );
  return callToScore(
    db,
    services,
    plan,
    owing.flatMap(({ id }) => id ?? []),
    key,
  );
}

export async function callToRespond(
  db: Db,
  services: Services,
  plan: Plan,
  key: string,
): Promise<number> {
  return tellOfPlan(db, services, plan, await findOwners(db, plan, 'scored'), {
    key: `result:${key}`,
    title: { zh: '考核结果已公布，请确认', en: 'Your result is ready to acknowledge' },
    link: sheetPath(plan.id),
  });
}

/** Whoever has something to do at the plan's stage. */
export async function remindAll(db: Db, services: Services, plan: Plan): Promise<number> {
  const key = services.clock.today();
  if (plan.state === 'published') return callToRespond(db, services, plan, key);
  const writers = plan.state === 'open' ? await callWriters(db, services, plan, key) : 0;
  return (
    writers +
    (plan.state === 'open' || plan.state === 'reviewing'
      ? await callReviewers(db, services, plan, key)
      : 0)
  );
}

const DAYS_BEFORE = [0, 3];

/** Three days before each due date, and on it. After downtime, only the latest that was missed. */
export const remindOfDueDates: Job = {
  name: 'remind-of-evaluations',
  title: { zh: '提醒考核', en: 'Remind of evaluations' },
  cron: '0 9 * * *',
  async run(services) {
    const { db, clock } = services;
    const stageOf = (due: string): string | undefined => {
      const before = DAYS_BEFORE.find((days) => clock.today() >= dayAfter(due, -days));
      return before === undefined ? undefined : `${due}-${before}`;
    };
    for (const plan of await db
      .select()
      .from(plans)
      .where(inArray(plans.state, ['open', 'reviewing']))) {
      const [writing, scoring] = [stageOf(plan.summaryDue), stageOf(plan.reviewDue)];
      if (writing && plan.state === 'open') await callWriters(db, services, plan, writing);
      if (scoring) await callReviewers(db, services, plan, scoring);
    }
  },
};
