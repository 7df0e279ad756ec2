import { and, eq, gt, isNull, or, sql, type SQL } from 'drizzle-orm';
import { findEnabledRolesOf, rightsOf } from '@/hrmserver/platform/access/roles';
import { audit } from '@/hrmserver/platform/audit/audit';
import { hashToken, randomToken } from '@/hrmserver/platform/cipher';
import { DAY } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, handleOpen, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound, Refusal, refused, tooLarge } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { fileResponse } from '@/hrmserver/platform/storage/file-response';
import { BASE_PATH } from '@/lib/common/paths';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { createLink, downloadLinked, openLink, revokeLink } from '@/lib/contract/disk-sharing';
import { Errno } from '@/lib/contract/errno';
import { diskActions } from './audit-actions';
import { changeDisk, isLive, isOrIsUnder, ITEM, requireItem } from './items';
import { readItems } from './listing';
import { findReach, rightOn, type Reach } from './rights';
import { findFolderNames } from './spaces';
import { diskItems, diskLinks, type Item } from './tables';
import { findNewest } from './versions';
import { findEntries, zipResponse } from './zip';

interface LiveLink {
  link: typeof diskLinks.$inferSelect;
  createdBy: string;
}

export function linkUrl({ settings }: Services, token: string): string {
  return new URL(`${BASE_PATH}/open/share/${token}`, settings.publicUrl).href;
}

/** A link lends its maker's right, so it works only while they are here and still manage the item. */
export async function findLiveLinks(db: Db, { clock }: Services, which: SQL): Promise<LiveLink[]> {
  const now = clock.now();
  const isMakerHere = and(
    eq(users.status, 'active'),
    or(isNull(users.accessEndsAt), gt(users.accessEndsAt, now)),
  );
  const rows = await db
    .select({ link: diskLinks, item: ITEM, createdBy: users.name, deptId: users.deptId })
    .from(diskLinks)
    .innerJoin(diskItems, eq(diskItems.id, diskLinks.itemId))
    .innerJoin(users, eq(users.id, diskLinks.createdBy))
    .where(and(which, gt(diskLinks.expiresAt, now), isMakerHere))
    .orderBy(diskLinks.id);
  const live: LiveLink[] = [];
  for (const { link, item, createdBy, deptId } of rows) {
    const rights = rightsOf(await findEnabledRolesOf(db, link.createdBy));
    const reach = await findReach(db, { id: link.createdBy, deptId, ...rights });
    if (rightOn(reach, item) === 'manage') live.push({ link, createdBy });
  }
  return live;
}

export async function requireShareable(db: Db, reach: Reach, id: number): Promise<Item> {
  const item = await requireItem(db, reach, id, 'manage');
  if (item.parentId !== null) return item;
  throw refused({
    zh: '不能共享整个空间，请共享其中的文件夹',
    en: 'A whole space cannot be shared; share a folder in it',
  });
}

/** The token is the whole grant: whoever is signed in counts for nothing. One answer fits every "no". */
async function follow(
  services: Services,
  { token, id }: { token: string; id?: number },
): Promise<LiveLink & { item: Item }> {
  const { db } = services;
  const [found] = await findLiveLinks(db, services, eq(diskLinks.tokenHash, hashToken(token)));
  if (found) {
    const { itemId } = found.link;
    const [item] = await db
      .select(ITEM)
      .from(diskItems)
      .where(and(eq(diskItems.id, id ?? itemId), isLive, isOrIsUnder(itemId)));
    if (item) return { ...found, item };
  }
  throw new Refusal(Errno.notFound, {
    zh: '链接已过期、已被撤销，或文件已被删除',
    en: 'This link has expired or been revoked, or its file has been deleted',
  });
}

export const linkRoutes: Route[] = [
  handle(createLink, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const { user, clock, cipher, input } = caller;
      const item = await requireShareable(tx, reach, input.id);
      const most = DISK_LIMITS.linksOnItem;
      if ((await findLiveLinks(tx, caller, eq(diskLinks.itemId, item.id))).length >= most) {
        throw tooLarge({
          zh: `一项最多有 ${most} 个有效链接`,
          en: `An item can have at most ${most} live links`,
        });
      }
      const token = randomToken();
      const expiresAt = clock.after(input.days * DAY);
      const secret = { tokenHash: hashToken(token), token: cipher.encrypt(token) };
      const link = only(
        await tx
          .insert(diskLinks)
          .values({ ...secret, itemId: item.id, createdBy: user.id, expiresAt })
          .returning(),
      );
      await audit(tx, caller, diskActions.link, {
        target: item.name,
        after: { expiresAt: clock.format(expiresAt) },
      });
      return { id: link.id, url: linkUrl(caller, token) };
    }),
  ),

  handle(revokeLink, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const item = await requireItem(tx, reach, caller.input.id, 'manage');
      const [link] = await tx
        .delete(diskLinks)
        .where(and(eq(diskLinks.id, caller.input.linkId), eq(diskLinks.itemId, item.id)))
        .returning();
      if (!link) throw notFound({ zh: '链接', en: 'link' });
      await audit(tx, caller, diskActions.revoke, {
        target: item.name,
        before: { expiresAt: caller.clock.format(link.expiresAt) },
      });
    }),
  ),

  handleOpen(openLink, async (caller) => {
    const { db, clock, locale, input } = caller;
    const { link, createdBy, item } = await follow(caller, input);
    const line = [...item.ancestors, item.id];
    const ids = line.slice(line.indexOf(link.itemId));
    const names = await findFolderNames(db, ids, locale);
    const isInside = and(eq(diskItems.parentId, item.id), isLive);
    return {
      item,
      trail: ids.map((id) => ({ id, name: names.get(id) ?? '' })),
      list: await readItems(db, isInside, { ...input, sort: 'name', order: 'asc' }),
      total: await db.$count(diskItems, isInside),
      sharedBy: createdBy,
      expiresAt: clock.format(link.expiresAt),
    };
  }),

  handleOpen(downloadLinked, async (caller) => {
    const { db, blobs, input } = caller;
    const { link, item } = await follow(caller, input);
    const [download, range] = [input.download !== undefined, caller.header('Range')];
    const content = item.isFolder ? await findEntries(db, [item]) : await findNewest(db, item);
    if (download && !range) {
      await db
        .update(diskLinks)
        .set({ downloads: sql`${diskLinks.downloads} + 1` })
        .where(eq(diskLinks.id, link.id));
    }
    return Array.isArray(content)
      ? zipResponse(caller, item.name, content)
      : fileResponse(blobs, content, { range, download });
  }),
];
