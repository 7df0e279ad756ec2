import { and, desc, eq, gt, isNotNull, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { contains, only, ordered } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { SearchSource } from '@/hrmserver/platform/search/source';
import { mayContain } from '@/hrmserver/platform/search/text-index';
import { fileUrl } from '@/hrmserver/platform/storage/files';
import { files } from '@/hrmserver/platform/storage/tables';
import { formatSize } from '@/lib/common/file-size';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import type { crumb, diskItem, Listing } from '@/lib/contract/disk';
import { isLive, ITEM, NEWEST } from './items';
import { isViewable } from './names';
import {
  actionsOn,
  findReach,
  includes,
  isVisible,
  rightAlong,
  rightOn,
  rightOnParent,
  type Reach,
} from './rights';
import { findFolderNames } from './spaces';
import { diskItems, diskLinks, diskShares, type Item } from './tables';

type Shown = z.output<typeof diskItem>;

const SORTED_BY = {
  name: sql`${diskItems.sortKey} collate "C"`,
  time: sql`coalesce(${diskItems.deletedAt}, ${diskItems.changedAt})`,
  size: diskItems.size,
};

export function readItems(db: Db, where: SQL | undefined, listing: Listing): Promise<Item[]> {
  const { page, limit, sort, order } = listing;
  return db
    .select(ITEM)
    .from(diskItems)
    .where(where)
    .orderBy(desc(diskItems.isFolder), ...ordered(order, SORTED_BY[sort], diskItems.id))
    .limit(limit)
    .offset((page - 1) * limit);
}

function urlOf(reach: Reach, item: Item, key: string | null | undefined): string | undefined {
  if (!key || item.binId !== null) return undefined;
  if (includes(rightOn(reach, item), 'download')) return fileUrl({ key, name: item.name });
  return isViewable(item.name) ? `${PORTAL_API_PREFIX}/storage/disk/${item.id}` : undefined;
}

async function showItems(
  { db, clock, locale }: SignedIn,
  reach: Reach,
  items: Item[],
): Promise<Shown[]> {
  if (items.length === 0) return [];
  const shares = db.select().from(diskShares).where(eq(diskShares.itemId, diskItems.id));
  const links = db
    .select()
    .from(diskLinks)
    .where(and(eq(diskLinks.itemId, diskItems.id), gt(diskLinks.expiresAt, clock.now())));
  const [rows, places] = await Promise.all([
    db
      .select({
        id: diskItems.id,
        key: files.key,
        by: users.name,
        isShared: sql<boolean>`exists ${shares} or exists ${links}`,
      })
      .from(diskItems)
      .leftJoin(files, and(eq(files.ownerKind, NEWEST), eq(files.ownerId, diskItems.id)))
      .leftJoin(users, eq(users.id, sql`coalesce(${diskItems.deletedBy}, ${diskItems.changedBy})`))
      .where(
        amongIds(
          diskItems.id,
          items.map(({ id }) => id),
        ),
      ),
    findFolderNames(
      db,
      items.map(({ id, parentId }) => parentId ?? id),
      locale,
    ),
  ]);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return items.map((item) => {
    const { id, parentId } = item;
    const more = byId.get(id);
    const isPlaceVisible = parentId !== null && rightOnParent(reach, item) !== undefined;
    return {
      ...item,
      name: parentId === null ? (places.get(id) ?? '') : item.name,
      url: urlOf(reach, item, more?.key),
      changedBy: more?.by ?? '',
      changedAt: clock.format(item.deletedAt ?? item.changedAt),
      place: isPlaceVisible ? { id: parentId, name: places.get(parentId) ?? '' } : undefined,
      isShared: more?.isShared ?? false,
      right: rightOn(reach, item) ?? 'view',
      actions: actionsOn(reach, item),
    };
  });
}

export async function showItem(caller: SignedIn, reach: Reach, item: Item): Promise<Shown> {
  return only(await showItems(caller, reach, [item]));
}

export async function findPage(
  caller: SignedIn,
  reach: Reach,
  where: SQL | undefined,
  listing: Listing,
): Promise<{ list: Shown[]; total: number }> {
  const { db } = caller;
  const [items, total] = await Promise.all([
    readItems(db, where, listing),
    db.$count(diskItems, where),
  ]);
  return { list: await showItems(caller, reach, items), total };
}

/** The folders above a shared one are not the reader's to see, even by name. */
export async function findTrail(
  { db, locale }: SignedIn,
  reach: Reach,
  item: Item,
): Promise<z.output<typeof crumb>[]> {
  const line = [...item.ancestors, item.id];
  const ids = line.filter((_, at) => rightAlong(reach, item.spaceId, line.slice(0, at + 1)));
  const names = await findFolderNames(db, ids, locale);
  return ids.map((id) => ({ id, name: names.get(id) ?? '' }));
}

export function matches(reach: Reach, words: string[]): SQL | undefined {
  const wanted = words.map((word) => word.normalize('NFC'));
  return and(
    isLive,
    isNotNull(diskItems.parentId),
    isVisible(reach),
    mayContain(diskItems.grams, wanted),
    ...wanted.map((word) => contains(word, diskItems.name)),
  );
}

/** The address in the console that opens an item. */
export function addressOf(item: { id: number; isFolder: boolean }, folderId?: number): string {
  if (item.isFolder) return `/disk/list?folder=${item.id}`;
  return `/disk/list?${folderId ? `folder=${folderId}` : 'view=shared'}&file=${item.id}`;
}

export const diskSearch: SearchSource = {
  key: 'disk',
  label: { zh: '网盘', en: 'Disk' },
  icon: 'cloud',
  async find(caller, words, limit) {
    const reach = await findReach(caller.db, caller.user);
    const listing = { page: 1, limit, sort: 'time', order: 'desc' } as const;
    const items = await readItems(caller.db, matches(reach, words), listing);
    return (await showItems(caller, reach, items)).map((item) => ({
      title: item.name,
      detail: [item.place?.name ?? item.changedBy, !item.isFolder && formatSize(item.size)]
        .filter(Boolean)
        .join(' · '),
      link: addressOf(item, item.place?.id),
      time: item.changedAt,
    }));
  },
};
