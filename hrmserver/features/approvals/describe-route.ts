import { inArray } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Locale } from '@/lib/common/locale';
import type { Step } from '@/lib/contract/approval-design';
import { APPROVER_NAMES } from '@/lib/contract/approval-rules';
import type { previewRoute } from '@/lib/contract/approvals';
import { peopleFor } from './rules/advance';
import { modeOf, type World } from './rules/run';

export type RouteStep = z.output<typeof previewRoute.reply>['list'][number];

/** One that HR has not named is called by whom it asks, where that tells a reader anything. */
export function nameOfStep({ name, type, by }: Step, locale: Locale): string {
  if (name) return name;
  if (type === 'cc') return { zh: '抄送', en: 'Copies' }[locale];
  const isListed = ['people', 'role', 'post', 'choice'].includes(by);
  return (isListed ? { zh: '审批人', en: 'Approver' } : APPROVER_NAMES[by])[locale];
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
  locale: Locale,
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
    name: nameOfStep(step, locale),
    mode: modeOf(step),
    people: ids.map((id) => ({ id, name: nameOf(id) })),
  }));
}
