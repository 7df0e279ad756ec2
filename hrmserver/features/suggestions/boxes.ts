import { and, count, eq, inArray, isNotNull, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import {
  createBox,
  deleteBox,
  listBoxes,
  updateBox,
  type boxForm,
} from '@/lib/contract/suggestions';
import { isHandledBy } from './policy';
import { boxes, handlers, suggestions } from './tables';

export const BOX = { zh: '意见箱', en: 'suggestion box' };

export const boxActions = editActions(
  'suggestionBox',
  { ...BOX, en: 'a suggestion box' },
  {
    name: { zh: '名称', en: 'Name' },
    handlers: { zh: '处理人', en: 'Handlers' },
    allowsAnonymous: { zh: '允许匿名', en: 'Takes anonymous ones' },
    replyDays: { zh: '答复期限（天）', en: 'Days to answer' },
    isOn: { zh: '启用', en: 'On' },
  },
);

/** Those whose accounts are in use, of one box or of all. */
export function findHandlers(
  db: Db,
  boxId?: number,
): Promise<{ boxId: number; id: number; name: string }[]> {
  return db
    .select({ boxId: handlers.boxId, id: users.id, name: users.name })
    .from(handlers)
    .innerJoin(users, eq(users.id, handlers.userId))
    .where(and(eq(users.status, 'active'), boxId ? eq(handlers.boxId, boxId) : undefined))
    .orderBy(users.id);
}

async function countByBox(db: Db, where: SQL | undefined): Promise<Map<number, number>> {
  const rows = await db
    .select({ boxId: suggestions.boxId, total: count() })
    .from(suggestions)
    .where(where)
    .groupBy(suggestions.boxId);
  return new Map(rows.map(({ boxId, total }) => [boxId, total]));
}

async function handlerNames(tx: Tx, boxId: number): Promise<string> {
  return (await findHandlers(tx, boxId)).map(({ name }) => name).join(', ');
}

async function setHandlers(tx: Tx, boxId: number, ids: number[]): Promise<void> {
  const isChosen = and(inArray(users.id, ids), eq(users.status, 'active'));
  const chosen = await tx.select({ userId: users.id }).from(users).where(isChosen);
  if (chosen.length < new Set(ids).size) {
    throw badValue('handlerIds', {
      zh: '处理人必须是在职员工',
      en: 'A handler must be a current member of staff',
    });
  }
  await tx.delete(handlers).where(eq(handlers.boxId, boxId));
  await tx.insert(handlers).values(chosen.map(({ userId }) => ({ boxId, userId })));
}

function valuesOf(form: z.output<typeof boxForm>): typeof boxes.$inferInsert {
  const { name, description, allowsAnonymous, replyDays, sort, status } = form;
  return { name, description, allowsAnonymous, replyDays, sort, isOn: status === '0' };
}

export const boxRoutes: Route[] = [
  handle(listBoxes, async ({ db, user }) => {
    const all = await findHandlers(db);
    const shown = await countByBox(db, eq(suggestions.visibility, 'public'));
    const waiting = await countByBox(
      db,
      and(isNotNull(suggestions.dueDate), isHandledBy(db, user.id)),
    );
    const list = (await db.select().from(boxes).orderBy(boxes.sort, boxes.id)).map((box) => {
      const own = all.filter(({ boxId }) => boxId === box.id);
      return {
        ...box,
        handlers: own,
        status: box.isOn ? '0' : '1',
        publicCount: shown.get(box.id) ?? 0,
        waitingCount: own.some(({ id }) => id === user.id) ? (waiting.get(box.id) ?? 0) : undefined,
      };
    });
    return { list };
  }),

  handle(createBox, (caller) =>
    caller.db.transaction(async (tx) => {
      const added = only(await tx.insert(boxes).values(valuesOf(caller.input)).returning());
      await setHandlers(tx, added.id, caller.input.handlerIds);
      const after = asText({ ...added, handlers: await handlerNames(tx, added.id) });
      await audit(tx, caller, boxActions.add, { target: added.name, after });
      return added;
    }),
  ),

  handle(updateBox, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, boxes, BOX, caller.input);
      const before = asText({ ...old, handlers: await handlerNames(tx, old.id) });
      const values = valuesOf(caller.input);
      await tx
        .update(boxes)
        .set({ ...values, version: old.version + 1 })
        .where(eq(boxes.id, old.id));
      await setHandlers(tx, old.id, caller.input.handlerIds);
      const after = asText({ ...values, handlers: await handlerNames(tx, old.id) });
      await audit(tx, caller, boxActions.change, { target: values.name, before, after });
    }),
  ),

  handle(deleteBox, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, boxes, BOX, caller.input);
      if ((await tx.$count(suggestions, eq(suggestions.boxId, old.id))) > 0) {
        throw refused({
          zh: '意见箱里已有建议，不能删除，可以改为停用',
          en: 'A box that holds suggestions cannot be deleted; turn it off instead',
        });
      }
      await tx.delete(boxes).where(eq(boxes.id, old.id));
      await audit(tx, caller, boxActions.remove, { target: old.name, before: asText(old) });
    }),
  ),
];
