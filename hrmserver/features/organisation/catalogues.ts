import { and, count, eq, getTableName, inArray } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { editActions, type EditActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { whenInUse, whenTaken } from '@/hrmserver/platform/database/taken';
import { isOfActiveAccount } from '@/hrmserver/platform/directory/present-staff';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import type { Text } from '@/lib/common/locale';
import {
  entityCalls,
  postCalls,
  rankCalls,
  type CatalogueCalls,
} from '@/lib/contract/organisation';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { legalEntities, posts, ranks, staffRecords, type CatalogueTable } from './tables';

export interface Catalogue {
  key: string;
  field: 'postId' | 'rankId' | 'entityId';
  table: CatalogueTable;
  calls: CatalogueCalls;
}

export const CATALOGUES: Catalogue[] = [
  { key: 'post', field: 'postId', table: posts, calls: postCalls },
  { key: 'rank', field: 'rankId', table: ranks, calls: rankCalls },
  { key: 'entity', field: 'entityId', table: legalEntities, calls: entityCalls },
];

function nounOf({ field }: Catalogue): Text {
  return { zh: STAFF_LABELS[field].zh, en: STAFF_LABELS[field].en.toLowerCase() };
}

export function actionsOf(catalogue: Catalogue): EditActions {
  const { zh, en } = nounOf(catalogue);
  const fields = {
    name: { zh: '名称', en: 'Name' },
    code: { zh: '编码', en: 'Code' },
    remark: { zh: '备注', en: 'Remark' },
  };
  return editActions(catalogue.key, { zh, en: `a ${en}` }, fields);
}

function routesOf(catalogue: Catalogue): Route[] {
  const { table, calls, field } = catalogue;
  const column = staffRecords[field];
  const actions = actionsOf(catalogue);

  const what = nounOf(catalogue);
  const explainTakenName = whenTaken(`${getTableName(table)}_name_unique`, 'name', {
    zh: '该名称已存在',
    en: 'That name is taken',
  });

  return [
    handle(calls.page, async ({ db, input }) => {
      const where = contains(input.keyword, table.name, table.code);
      const rows = db.select().from(table).where(where).orderBy(table.sort, table.id);
      const page = await readPage(rows, db.$count(table, where), input);
      const sizes = await db
        .select({ id: column, members: count() })
        .from(staffRecords)
        .where(
          and(
            isOfActiveAccount(staffRecords.userId),
            inArray(
              column,
              page.list.map(({ id }) => id),
            ),
          ),
        )
        .groupBy(column);
      return mapPage(page, (row) => ({
        ...row,
        members: sizes.find(({ id }) => id === row.id)?.members ?? 0,
      }));
    }),

    handle(calls.options, async ({ db }) => ({
      list: await db.select().from(table).orderBy(table.sort, table.id),
    })),

    handle(calls.create, (caller) =>
      caller.db
        .transaction(async (tx) => {
          const { sort, ...after } = caller.input;
          const added = only(await tx.insert(table).values(caller.input).returning());
          await audit(tx, caller, actions.add, { target: added.name, after });
          return added;
        })
        .catch(explainTakenName),
    ),

    handle(calls.update, (caller) =>
      caller.db
        .transaction(async (tx) => {
          const { id, version, sort, ...after } = caller.input;
          const { name, code, remark } = await lockRow(tx, table, what, { id, version });
          await tx
            .update(table)
            .set({ ...after, sort, version: version + 1 })
            .where(eq(table.id, id));
          await audit(tx, caller, actions.change, {
            target: after.name,
            before: { name, code, remark },
            after,
          });
        })
        .catch(explainTakenName),
    ),

    handle(calls.remove, (caller) =>
      caller.db.transaction(async (tx) => {
        const { id, name } = await lockRow(tx, table, what, caller.input);
        const held = await tx.$count(staffRecords, eq(column, id));
        if (held > 0) {
          throw refused({
            zh: `还有 ${held} 份员工档案（含已离职）使用“${name}”，不能删除`,
            en: `“${name}” can't be deleted while staff records have it (${held}, counting leavers)`,
          });
        }
        await tx
          .delete(table)
          .where(eq(table.id, id))
          .catch(
            whenInUse({
              zh: `还有其他记录使用“${name}”，不能删除`,
              en: `“${name}” can't be deleted while other records have it`,
            }),
          );
        await audit(tx, caller, actions.remove, { target: name });
      }),
    ),
  ];
}

export const catalogueRoutes = CATALOGUES.flatMap(routesOf);
export const catalogueActions = CATALOGUES.flatMap((catalogue) =>
  Object.values(actionsOf(catalogue)),
);
