import { and, eq, getTableColumns } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import {
  createSystemType,
  deleteSystemType,
  listSystemTypes,
  updateSystemType,
} from '@/lib/contract/systems';
import { systems, systemTypes, UNIQUE_TYPE_NAME } from './tables';

const TYPE = { zh: '系统类型', en: 'type of system' };

export const typeActions = editActions(
  'systemType',
  { ...TYPE, en: `a ${TYPE.en}` },
  { typeName: { zh: '名称', en: 'Name' } },
);

const explainTaken = whenTaken(UNIQUE_TYPE_NAME, 'typeName');

export const typeRoutes: Route[] = [
  handle(listSystemTypes, async ({ db }) => {
    const systemsOn = db.$count(
      systems,
      and(eq(systems.typeId, systemTypes.id), eq(systems.isOn, true)),
    );
    return {
      list: await db
        .select({ ...getTableColumns(systemTypes), systemsOn })
        .from(systemTypes)
        .orderBy(systemTypes.sort, systemTypes.id),
    };
  }),

  handle(createSystemType, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const added = only(await tx.insert(systemTypes).values(caller.input).returning());
        await audit(tx, caller, typeActions.add, { target: added.typeName });
        return added;
      })
      .catch(explainTaken),
  ),

  handle(updateSystemType, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const { typeName, sort } = caller.input;
        const old = await lockRow(tx, systemTypes, TYPE, caller.input);
        await tx
          .update(systemTypes)
          .set({ typeName, sort, version: old.version + 1 })
          .where(eq(systemTypes.id, old.id));
        await audit(tx, caller, typeActions.change, {
          target: typeName,
          before: asText(old),
          after: { typeName },
        });
      })
      .catch(explainTaken),
  ),

  handle(deleteSystemType, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, typeName } = await lockRow(tx, systemTypes, TYPE, caller.input);
      if (await tx.$count(systems, eq(systems.typeId, id))) {
        throw refused({
          zh: '该类型下还有系统，不能删除',
          en: "It can't be deleted while it has systems",
        });
      }
      await tx.delete(systemTypes).where(eq(systemTypes.id, id));
      await audit(tx, caller, typeActions.remove, { target: typeName });
    }),
  ),
];
