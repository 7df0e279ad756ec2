import { and, eq, isNotNull, not } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { forbidden } from '@/hrmserver/platform/refusal';
import { fileResponse } from '@/hrmserver/platform/storage/file-response';
import { fileUrl } from '@/hrmserver/platform/storage/files';
import {
  checkZip,
  downloadZip,
  getItem,
  listBin,
  listFolder,
  listSharedWithMe,
  listSpaces,
  listVersions,
  searchDisk,
  viewItem,
} from '@/lib/contract/disk';
import { isLive, requireFile, requireFolder, requireItem, requireItems } from './items';
import { findPage, findTrail, matches, showItem } from './listing';
import { isViewable } from './names';
import { findReach, isInFolderWith } from './rights';
import { findSpaces, openOwnSpace } from './spaces';
import { diskItems, diskSpaces } from './tables';
import { findNewest, findVersions } from './versions';
import { findEntries, zipResponse } from './zip';

export const readingRoutes: Route[] = [
  handle(listSpaces, async (caller) => ({ list: await findSpaces(caller) })),

  handle(listFolder, async (caller) => {
    const { db, user, input } = caller;
    const id = input.id ?? (await openOwnSpace(caller)).id;
    const reach = await findReach(db, user);
    const item = await requireFolder(db, reach, id, 'view');
    const where = and(
      eq(diskItems.parentId, id),
      isLive,
      input.only && eq(diskItems.isFolder, true),
    );
    const [page, folder, trail] = await Promise.all([
      findPage(caller, reach, where, input),
      showItem(caller, reach, item),
      findTrail(caller, reach, item),
    ]);
    return { ...page, folder, trail };
  }),

  handle(listSharedWithMe, async (caller) => {
    const { db, user, input } = caller;
    const reach = await findReach(db, user);
    const own = await db.select().from(diskSpaces).where(eq(diskSpaces.userId, user.id));
    const isOwn = amongIds(
      diskItems.spaceId,
      own.map(({ id }) => id),
    );
    const isShared = amongIds(diskItems.id, [...reach.shares.keys()]);
    return findPage(caller, reach, and(isShared, isLive, not(isOwn)), input);
  }),

  handle(searchDisk, async (caller) => {
    const reach = await findReach(caller.db, caller.user);
    return findPage(caller, reach, matches(reach, caller.input.keyword.split(/\s+/)), caller.input);
  }),

  handle(listBin, async (caller) => {
    const reach = await findReach(caller.db, caller.user);
    return findPage(
      caller,
      reach,
      and(isNotNull(diskItems.deletedAt), isInFolderWith(reach, 'edit')),
      caller.input,
    );
  }),

  handle(getItem, async (caller) => {
    const reach = await findReach(caller.db, caller.user);
    return showItem(caller, reach, await requireItem(caller.db, reach, caller.input.id, 'view'));
  }),

  handle(viewItem, async ({ db, user, blobs, input, header }) => {
    const item = await requireFile(db, await findReach(db, user), input.id, 'view');
    if (!isViewable(item.name)) {
      throw forbidden({ zh: '这类文件无法预览', en: 'This kind of file has no preview' });
    }
    return fileResponse(blobs, await findNewest(db, item), {
      range: header('Range'),
      download: false,
    });
  }),

  handle(listVersions, async ({ db, user, clock, input }) => {
    const item = await requireFile(db, await findReach(db, user), input.id, 'edit');
    const list = (await findVersions(db, item)).map(({ file, ...version }) => ({
      ...version,
      size: file.size,
      url: fileUrl(file),
      createdAt: clock.format(file.createdAt),
    }));
    return { list };
  }),

  handle(checkZip, async ({ db, user, input }) => {
    await findEntries(db, await requireItems(db, await findReach(db, user), input.ids, 'download'));
  }),

  handle(downloadZip, async (caller) => {
    const { db, user, input, locale } = caller;
    const items = await requireItems(db, await findReach(db, user), input.ids, 'download');
    const [{ name }, count] = [only(items), items.length];
    const several = { zh: `${name} 等 ${count} 项`, en: `${name} and ${count - 1} more` };
    return zipResponse(caller, count === 1 ? name : several[locale], await findEntries(db, items));
  }),
];
