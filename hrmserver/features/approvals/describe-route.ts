import { inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { posts } from '@/hrmserver/features/organisation/public';
import { roles } from '@/hrmserver/platform/access/tables';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import { nameIn } from '@/hrmserver/platform/names';
import type { Locale } from '@/lib/common/locale';
import type { Step } from '@/lib/contract/approval-design';
import { APPROVER_NAMES } from '@/lib/contract/approval-rules';
import type { previewRoute } from '@/lib/contract/approvals';
import { peopleFor } from './rules/advance';
import { modeOf, type World } from './rules/run';

export type RouteStep = z.output<typeof previewRoute.reply>['list'][number];

type StepNames = (step: Step, locale: Locale) => string;

/** Resolves to what names these steps. One that HR has not named is called by whom it asks. */
export async function findStepNames(db: Db, steps: Step[]): Promise<StepNames> {
  const unnamed = steps.filter(({ name, type }) => !name && type === 'approver');
  const [roleIds = [], postIds = []] = ['role', 'post'].map((way) =>
    unnamed.filter(({ by }) => by === way).flatMap(({ ids }) => ids.map(Number)),
  );
  const held: Partial<Record<Step['by'], { id: number; name: string; nameEn?: string }[]>> = {
    role: roleIds.length > 0 ? await db.select().from(roles).where(inArray(roles.id, roleIds)) : [],
    post: postIds.length > 0 ? await db.select().from(posts).where(inArray(posts.id, postIds)) : [],
  };
  return ({ name, type, by, ids }, locale) => {
    if (name) return name;
    if (type === 'cc') return { zh: '抄送', en: 'Copies' }[locale];
    if (!['people', 'role', 'post', 'choice'].includes(by)) return APPROVER_NAMES[by][locale];
    const names = ids
      .flatMap((id) => held[by]?.find((one) => one.id === Number(id)) ?? [])
      .map((one) => nameIn(locale, one.name, one.nameEn ?? ''));
    return names.join(' / ') || { zh: '审批人', en: 'Approver' }[locale];
  };
}

/** Resolves to what gives each of these people's names, and '' for anyone else. */
export async function findNames(
  db: Db,
  given: (number | null | undefined)[],
): Promise<(id: number | null) => string> {
  const ids = [...new Set(given.flatMap((id) => id ?? []))];
  const rows =
    ids.length > 0
      ? await db
          .select({ id: users.id, name: users.name })
          .from(users)
          .where(inArray(users.id, ids))
      : [];
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  return (id) => names.get(id ?? 0) ?? '';
}

/** Steps that have not been entered, with the people whom they would get now. */
export async function describeRoute(
  db: Db,
  nameOfStep: (step: Step) => string,
  steps: Step[],
  applicantId: number,
  world: World,
): Promise<RouteStep[]> {
  const found = [];
  for (const step of steps) {
    const isUnchosen = step.by === 'choice' && (await world.namedBy(step)).length === 0;
    found.push({ step, ...(isUnchosen ? { ids: [] } : await peopleFor(step, applicantId, world)) });
  }
  const nameOf = await findNames(
    db,
    found.flatMap(({ ids }) => ids),
  );
  return found.map(({ step, ids, ...more }) => ({
    ...step,
    ...more,
    name: nameOfStep(step),
    mode: modeOf(step),
    people: ids.map((id) => ({ id, name: nameOf(id) })),
  }));
}
