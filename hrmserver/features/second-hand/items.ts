import { and, desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Db } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { mapPage, only, readPage, type PageRequest } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { badValue } from '@/hrmserver/platform/refusal';
import { describeFile, findFilesAt, findFilesOf } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { hasPermission } from '@/lib/common/permissions';
import type { Page } from '@/lib/contract/fields';
import {
  createItem,
  listItems,
  MANAGE_GOODS,
  updateItem,
  type item,
  type itemForm,
} from '@/lib/contract/second-hand';
import { items, orders } from './tables';

export const ITEM = { zh: '二手物品', en: 'item' };
export const ITEM_PHOTO = 'second-hand-item';

export const itemActions = editActions(
  'secondItem',
  { ...ITEM, en: 'a second-hand item' },
  {
    name: { zh: '名称', en: 'Name' },
    price: { zh: '价格', en: 'Price' },
    quantity: { zh: '数量', en: 'Quantity' },
    needsWipe: { zh: '须清除数据', en: 'Needs wiping' },
    isListed: { zh: '上架', en: 'Listed' },
  },
);

/** The orders that keep a piece from everyone else. */
export const holdsOneOf = (itemId: number | SQL): SQL | undefined =>
  and(eq(orders.itemId, itemId), inArray(orders.state, ['pending', 'unpaid', 'paid', 'handed']));

export const isShownTo = (user: User): SQL | undefined =>
  hasPermission(user, [MANAGE_GOODS]) ? undefined : eq(items.isListed, true);

export async function findItems(
  db: Db,
  where: SQL | undefined,
  page: PageRequest,
): Promise<Page<z.output<typeof item>>> {
  const held = db.$count(orders, holdsOneOf(sql`${items}.id`));
  const left = sql<number>`(${items.quantity} - ${held})::int`;
  const rows = db
    .select({ row: items, left })
    .from(items)
    .where(where)
    .orderBy(sql`${left} = 0`, desc(items.id));
  const found = await readPage(rows, db.$count(items, where), page);
  const photos = await findFilesOf(
    db,
    ITEM_PHOTO,
    found.list.map(({ row }) => row.id),
    'attachment',
  );
  return mapPage(found, (one) => ({
    ...one.row,
    left: one.left,
    photos: (photos.get(one.row.id) ?? []).map(describeFile),
  }));
}

async function photosOf(
  caller: SignedIn,
  { photos }: z.output<typeof itemForm>,
): Promise<StoredFile[]> {
  const files = await findFilesAt(
    caller,
    'photos',
    photos.map(({ url }) => url),
  );
  if (files.every(({ mediaType }) => mediaType.startsWith('image/'))) return files;
  throw badValue('photos', { zh: '只能是图片', en: 'Must be pictures' });
}

export const itemRoutes: Route[] = [
  handle(listItems, ({ db, user, input }) => findItems(db, isShownTo(user), input)),

  handle(createItem, async (caller) => {
    const { input } = caller;
    const photos = await photosOf(caller, input);
    return caller.db.transaction(async (tx) => {
      const made = only(await tx.insert(items).values(input).returning());
      await setFilesOf(tx, caller, { kind: ITEM_PHOTO, id: made.id }, photos);
      await audit(tx, caller, itemActions.add, { target: made.name, after: asText(made) });
      return { id: made.id };
    });
  }),

  handle(updateItem, async (caller) => {
    const { input } = caller;
    const photos = await photosOf(caller, input);
    await caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, items, ITEM, input);
      const held = await tx.$count(orders, holdsOneOf(old.id));
      if (input.quantity < held)
        throw badValue('quantity', {
          zh: `已有 ${held} 件被预订或售出`,
          en: `Reserved or sold already: ${held}`,
        });
      const row = { ...input, version: old.version + 1 };
      await tx.update(items).set(row).where(eq(items.id, old.id));
      await setFilesOf(tx, caller, { kind: ITEM_PHOTO, id: old.id }, photos);
      await audit(tx, caller, itemActions.change, {
        target: old.name,
        before: asText(old),
        after: asText(row),
      });
    });
  }),
];
