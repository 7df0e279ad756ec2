import { and, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { posts } from '@/hrmserver/features/organisation/public';
import type { BuiltInRole } from '@/hrmserver/platform/access/roles';
import { roles } from '@/hrmserver/platform/access/tables';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import {
  design as designSchema,
  type Design,
  type formField,
  type Step,
} from '@/lib/contract/approval-design';
import { allSteps } from '@/lib/contract/approval-rules';
import type { Known } from './rules/check-design';
import { kinds, versions, type Kind } from './tables';
import { isActive } from './world';

export const applyPathOf = ({ id, applyPath }: Kind): string => applyPath || `/approve/apply/${id}`;

export function idsIn({ flow }: Design, by: Step['by']): number[] {
  return allSteps(flow).flatMap((step) =>
    step.type !== 'branch' && step.by === by ? step.ids.map(Number) : [],
  );
}

export async function findKnown(db: Db, { clock }: Services, design: Design): Promise<Known> {
  const idsOf = (rows: { id: number }[]): string[] => rows.map(({ id }) => String(id));
  return {
    people: idsOf(
      await db
        .select({ id: users.id })
        .from(users)
        .where(and(inArray(users.id, idsIn(design, 'people')), isActive(clock))),
    ),
    role: idsOf(await db.select({ id: roles.id }).from(roles)),
    post: idsOf(await db.select({ id: posts.id }).from(posts)),
    department: idsOf(await db.select({ id: departments.id }).from(departments)),
  };
}

export async function publishDesign(
  tx: Tx,
  { clock }: Services,
  kind: Kind,
  design: Design,
): Promise<void> {
  const number = kind.published + 1;
  await tx.insert(versions).values({ kindId: kind.id, number, design, publishedAt: clock.now() });
  await tx.update(kinds).set({ published: number }).where(eq(kinds.id, kind.id));
}

export interface BuiltInKind {
  key: string;
  name: Text;
  sort: number;
  /** For a kind whose area has its own screen, and calls `submit` itself. */
  applyPath?: string;
  outlivesApplicant?: boolean;
  form: z.input<typeof formField>[];
  /** As the designer would save it. `role` gives the `ids` of a built-in role. */
  flow(role: (key: BuiltInRole) => string[]): unknown[];
}

/** Once, so that what HR then changes stays. */
export function installKind(
  services: Services,
  { name, form, flow, ...settings }: BuiltInKind,
): Promise<void> {
  return installOnce(services.db, `approval-kind:${settings.key}`, async (tx) => {
    const all = await tx.select().from(roles);
    const draft = designSchema.parse({
      form,
      flow: flow((wanted) => all.filter((role) => role.key === wanted).map(({ id }) => String(id))),
    });
    const kind = only(
      await tx
        .insert(kinds)
        .values({ ...settings, name: name.zh, nameEn: name.en, draft })
        .returning(),
    );
    await publishDesign(tx, services, kind, draft);
  });
}

export async function findKindId(db: Db, key: string): Promise<number> {
  return only(await db.select({ id: kinds.id }).from(kinds).where(eq(kinds.key, key))).id;
}
