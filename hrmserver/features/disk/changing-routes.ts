import { audit } from '@/hrmserver/platform/audit/audit';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { refused, tooLarge } from '@/hrmserver/platform/refusal';
import { removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { formatSize } from '@/lib/common/file-size';
import {
  checkUpload,
  createFolder,
  createPath,
  deleteItems,
  deleteVersion,
  moveItems,
  purgeItems,
  renameItem,
  restoreItems,
  restoreVersion,
  uploadToDisk,
  uploadVersion,
} from '@/lib/contract/disk';
import { diskActions } from './audit-actions';
import { purge, putInBin, requireInBin, restore } from './bin';
import { addItem, findTaken, nameTaken, openPath, setName, type Stamp } from './folders';
import { changeDisk, findChild, requireFile, requireFolder, requireItem } from './items';
import { move } from './move';
import { cleanName } from './names';
import { findReach } from './rights';
import { findFolderNames, findSpace, readQuotas, requireRoom } from './spaces';
import { receive, storeFile } from './store-file';
import { addVersion, dropVersions, requireEarlier } from './versions';

function stampOf({ user, clock }: SignedIn): Stamp {
  return { changedBy: user.id, changedAt: clock.now() };
}

export const changingRoutes: Route[] = [
  handle(createFolder, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const folder = await requireFolder(tx, reach, caller.input.folderId, 'edit');
      const name = cleanName(caller.input.name);
      if (await findChild(tx, folder, name)) throw nameTaken(name);
      return addItem(tx, stampOf(caller), folder, name, true);
    }),
  ),

  handle(createPath, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const folder = await requireFolder(tx, reach, caller.input.folderId, 'edit');
      return openPath(tx, stampOf(caller), folder, caller.input.path);
    }),
  ),

  handle(checkUpload, async (caller) => {
    const { db, user, input, settings } = caller;
    const folder = await requireFolder(db, await findReach(db, user), input.folderId, 'edit');
    if (input.largestBytes > settings.uploadLimits.diskFile) {
      const most = formatSize(settings.uploadLimits.diskFile);
      throw tooLarge({
        zh: `单个文件不能超过 ${most}`,
        en: `A file cannot be larger than ${most}`,
      });
    }
    requireRoom(await findSpace(db, folder.spaceId), input.totalBytes, await readQuotas(caller));
    const taken = await findTaken(db, folder, input.names.map(cleanName));
    return { taken: input.names.filter((name) => taken.has(cleanName(name))) };
  }),

  handle(uploadToDisk, (caller) =>
    receive(caller, async (tx, reach, file, quotas) => {
      const { folderId, path, name = file.name, whenTaken } = caller.input;
      const stamp = stampOf(caller);
      const folder = await openPath(
        tx,
        stamp,
        await requireFolder(tx, reach, folderId, 'edit'),
        path,
      );
      return storeFile(tx, stamp, folder, { ...file, name: cleanName(name), whenTaken }, quotas);
    }),
  ),

  handle(uploadVersion, (caller) =>
    receive(caller, async (tx, reach, file, quotas) => {
      const item = await requireFile(tx, reach, caller.input.id, 'edit');
      await addVersion(tx, stampOf(caller), item, file, quotas);
    }),
  ),

  handle(restoreVersion, async (caller) => {
    const quotas = await readQuotas(caller);
    await changeDisk(caller, async (tx, reach) => {
      const item = await requireFile(tx, reach, caller.input.id, 'edit');
      const { file } = await requireEarlier(tx, item, caller.input.version);
      await addVersion(tx, stampOf(caller), item, file, quotas);
    });
    await removeDiscarded(caller);
  }),

  handle(deleteVersion, async (caller) => {
    const { id, version } = caller.input;
    await changeDisk(caller, async (tx, reach) => {
      const item = await requireFile(tx, reach, id, 'manage');
      await dropVersions(tx, item, [await requireEarlier(tx, item, version)]);
      await audit(tx, caller, diskActions.purge, { target: `${item.name} (v${version})` });
    });
    await removeDiscarded(caller);
  }),

  handle(renameItem, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const item = await requireItem(tx, reach, caller.input.id, 'edit');
      if (item.parentId === null)
        throw refused({ zh: '空间不能重命名', en: 'A space cannot be renamed' });
      const name = cleanName(caller.input.name);
      const namesake = await findChild(tx, { id: item.parentId }, name);
      if (namesake && namesake.id !== item.id) throw nameTaken(name);
      await setName(tx, item, name);
    }),
  ),

  handle(moveItems, async (caller) => {
    const quotas = await readQuotas(caller);
    return {
      renamed: await changeDisk(caller, (tx, reach) => move(tx, reach, caller.input, quotas)),
    };
  }),

  handle(deleteItems, (caller) =>
    changeDisk(caller, (tx, reach) => putInBin(tx, stampOf(caller), reach, caller.input.ids)),
  ),

  handle(restoreItems, (caller) =>
    changeDisk(caller, async (tx, reach) => {
      const restored = [];
      for (const { id } of await requireInBin(tx, reach, caller.input.ids, 'edit')) {
        restored.push(await restore(tx, reach, id));
      }
      const names = await findFolderNames(
        tx,
        restored.map(({ folderId }) => folderId),
        caller.locale,
      );
      return {
        list: restored.map(({ name, folderId: id }) => ({
          name,
          place: { id, name: names.get(id) ?? '' },
        })),
      };
    }),
  ),

  handle(purgeItems, async (caller) => {
    await changeDisk(caller, async (tx, reach) => {
      for (const { id, name } of await requireInBin(tx, reach, caller.input.ids, 'manage')) {
        await purge(tx, id);
        await audit(tx, caller, diskActions.purge, { target: name });
      }
    });
    await removeDiscarded(caller);
  }),
];
