import { and, count, desc, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { legalEntities, posts, ranks } from '@/hrmserver/features/organisation/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Stage } from '@/lib/contract/interview-words';
import {
  createOpening,
  deleteOpening,
  listOpeningOptions,
  listOpenings,
  updateOpening,
  type openingForm,
} from '@/lib/contract/openings';
import { candidates, OPENING, openings } from './tables';

const MOST_OPTIONS = 1000;
const NAMED = {
  entityId: legalEntities,
  deptId: departments,
  postId: posts,
  rankId: ranks,
  managerId: users,
};
const OPEN_FIRST = [desc(openings.isOpen), desc(openings.id)];

export const openingActions = editActions(
  'opening',
  { zh: '招聘职位', en: 'an opening' },
  {
    title: { zh: '职位名称', en: 'Title' },
    headcount: { zh: '招聘人数', en: 'Places' },
    isOpen: { zh: '招聘中', en: 'Open' },
  },
);

async function rowOf(
  tx: Tx,
  { status, ...form }: z.output<typeof openingForm>,
): Promise<typeof openings.$inferInsert> {
  for (const field of Object.keys(NAMED) as (keyof typeof NAMED)[]) {
    const [id, table] = [form[field], NAMED[field]];
    if (id && (await tx.$count(table, eq(table.id, id))) === 0)
      throw badValue(field, {
        zh: '所选项不存在或已被删除',
        en: 'That choice does not exist any more',
      });
  }
  return { ...form, isOpen: status === '0' };
}

export function addOpening(
  caller: SignedIn,
  form: z.output<typeof openingForm>,
): Promise<{ id: number }> {
  return caller.db.transaction(async (tx) => {
    const added = only(
      await tx
        .insert(openings)
        .values(await rowOf(tx, form))
        .returning(),
    );
    await audit(tx, caller, openingActions.add, { target: added.title, after: asText(added) });
    return added;
  });
}

export const openingRoutes: Route[] = [
  handle(listOpenings, async ({ db, input }) => {
    const where = and(
      contains(input.keyword, openings.title),
      input.status && eq(openings.isOpen, input.status === '0'),
    );
    const rows = db
      .select({ opening: openings, deptName: departments.name, managerName: users.name })
      .from(openings)
      .leftJoin(departments, eq(departments.id, openings.deptId))
      .leftJoin(users, eq(users.id, openings.managerId))
      .where(where)
      .orderBy(...OPEN_FIRST);
    const page = await readPage(rows, db.$count(openings, where), input);
    const counts = await db
      .select({ id: candidates.openingId, stage: candidates.stage, total: count() })
      .from(candidates)
      .where(
        inArray(
          candidates.openingId,
          page.list.map(({ opening }) => opening.id),
        ),
      )
      .groupBy(candidates.openingId, candidates.stage);
    const sum = (id: number, ...stages: Stage[]): number =>
      counts
        .filter((one) => one.id === id && stages.includes(one.stage))
        .reduce((all, { total }) => all + total, 0);
    return mapPage(page, ({ opening, deptName, managerName }) => ({
      ...opening,
      status: opening.isOpen ? ('0' as const) : ('1' as const),
      deptName: deptName ?? '',
      managerName: managerName ?? '',
      active: sum(opening.id, 'new', 'screening', 'interviewing', 'offered'),
      filled: sum(opening.id, 'accepted', 'hired'),
    }));
  }),

  handle(listOpeningOptions, async ({ db }) => {
    const { id, title, isOpen } = openings;
    return {
      list: await db
        .select({ id, title, isOpen })
        .from(openings)
        .orderBy(...OPEN_FIRST)
        .limit(MOST_OPTIONS),
    };
  }),

  handle(createOpening, (caller) => addOpening(caller, caller.input)),

  handle(updateOpening, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, version, ...form } = caller.input;
      const before = await lockRow(tx, openings, OPENING, { id, version });
      const after = await rowOf(tx, form);
      await tx
        .update(openings)
        .set({ ...after, version: version + 1 })
        .where(eq(openings.id, id));
      await audit(tx, caller, openingActions.change, {
        target: after.title,
        before: asText(before),
        after: asText(after),
      });
    }),
  ),

  handle(deleteOpening, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, title } = await lockRow(tx, openings, OPENING, caller.input);
      if ((await tx.$count(candidates, eq(candidates.openingId, id))) > 0)
        throw refused({
          zh: '该职位已有候选人，不能删除，可以改为停止招聘',
          en: 'It has candidates, so close it instead',
        });
      await tx.delete(openings).where(eq(openings.id, id));
      await audit(tx, caller, openingActions.remove, { target: title });
    }),
  ),
];
