import { and, eq, inArray, or, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import {
  contains,
  mapPage,
  only,
  readPage,
  type PageRequest,
} from '@/hrmserver/platform/database/queries';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, notFound } from '@/hrmserver/platform/refusal';
import { MAX_PAGE_SIZE, type Page } from '@/lib/contract/fields';
import {
  createSystem,
  deleteSystem,
  getSystem,
  listSystems,
  listSystemsOfType,
  setSystemStatus,
  updateSystem,
  type systemRow,
} from '@/lib/contract/systems';
import { systems, systemTypes } from './tables';

const SYSTEM = { zh: '系统', en: 'system' };
const ALL = { page: 1, limit: MAX_PAGE_SIZE };

export const systemActions = editActions(
  'system',
  { ...SYSTEM, en: 'a system' },
  {
    sysName: { zh: '名称', en: 'Name' },
    url: { zh: '地址', en: 'Address' },
    isOn: { zh: '启用', en: 'On' },
    isRestricted: { zh: '须申请', en: 'By request' },
  },
);

async function findSystems(
  db: Db,
  where: SQL | undefined,
  paging: PageRequest,
): Promise<Page<z.output<typeof systemRow>>> {
  const rows = db
    .select({ system: systems, typeName: systemTypes.typeName })
    .from(systems)
    .innerJoin(systemTypes, eq(systemTypes.id, systems.typeId))
    .where(where)
    .orderBy(systemTypes.sort, systemTypes.id, systems.sort, systems.id);
  const page = await readPage(rows, db.$count(systems, where), paging);
  return mapPage(page, ({ system, typeName }) => ({
    ...system,
    typeName,
    status: system.isOn ? '0' : '1',
  }));
}

async function holdType(tx: Tx, id: number): Promise<void> {
  const [type] = await tx.select().from(systemTypes).where(eq(systemTypes.id, id)).for('share');
  if (!type) throw badValue('typeId', { zh: '所选类型不存在', en: 'That type does not exist' });
}

function changeSystem(
  caller: SignedIn,
  form: Partial<z.output<typeof updateSystem.request>> & { id: number },
): Promise<void> {
  const { id, version, status, ...given } = form;
  return caller.db.transaction(async (tx) => {
    const old = await lockRow(tx, systems, SYSTEM, { id, version });
    if (given.typeId) await holdType(tx, given.typeId);
    const values = { ...given, isOn: status === '0', version: old.version + 1 };
    await tx.update(systems).set(values).where(eq(systems.id, id));
    await audit(tx, caller, systemActions.change, {
      target: old.sysName,
      before: asText(old),
      after: asText({ ...old, ...values }),
    });
  });
}

export const systemRoutes: Route[] = [
  handle(listSystemsOfType, async (caller) => {
    const given = await Promise.all(
      hooksOf(caller.modules, 'systemsOpenTo').map((ask) => ask(caller)),
    );
    const isOpen = or(eq(systems.isRestricted, false), inArray(systems.id, given.flat()));
    return findSystems(
      caller.db,
      and(eq(systems.typeId, caller.input.id), eq(systems.isOn, true), isOpen),
      ALL,
    );
  }),

  handle(listSystems, ({ db, input }) => {
    const { sysName, typeId, status } = input;
    const where = and(
      contains(sysName, systems.sysName, systems.url),
      typeId ? eq(systems.typeId, typeId) : undefined,
      status && eq(systems.isOn, status === '0'),
    );
    return findSystems(db, where, input);
  }),

  handle(getSystem, async ({ db, input }) => {
    const [system] = (await findSystems(db, eq(systems.id, input.id), ALL)).list;
    if (!system) throw notFound(SYSTEM);
    return system;
  }),

  handle(createSystem, (caller) =>
    caller.db.transaction(async (tx) => {
      const { status, ...values } = caller.input;
      await holdType(tx, values.typeId);
      const added = only(
        await tx
          .insert(systems)
          .values({ ...values, isOn: status === '0' })
          .returning(),
      );
      await audit(tx, caller, systemActions.add, { target: added.sysName, after: asText(added) });
      return added;
    }),
  ),

  handle(updateSystem, (caller) => changeSystem(caller, caller.input)),
  handle(setSystemStatus, (caller) => changeSystem(caller, caller.input)),

  handle(deleteSystem, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, systems, SYSTEM, caller.input);
      await tx.delete(systems).where(eq(systems.id, old.id));
      await audit(tx, caller, systemActions.remove, { target: old.sysName, before: asText(old) });
    }),
  ),
];
