import { createWriteStream, existsSync } from 'node:fs';
import { readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { finished, pipeline } from 'node:stream/promises';
import type { BackupSummary, DataSettings } from '@/lib/common/server-process';
import { takeFolderLock } from '../database/folder-lock';
import { StartupError } from '../startup-error';
import { BlobStore } from '../storage/blob-store';
import { withEmptyDatabase } from './destination';
import { BLOB_NAME, damaged, FILES, summaryOf, type Manifest } from './format';
import { loadRows } from './load-rows';
import { readArchive, type Archive } from './read-archive';
import { readManifest } from './read-manifest';

/**
 * Files and key go in first and the database last, in one step. Whatever fails before that is
 * undone; what a kill leaves behind is of no harm, and the next try uses it.
 */
export function restore(
  settings: DataSettings,
  file: string,
  signal: AbortSignal,
): Promise<BackupSummary> {
  return readArchive(file, signal, async (archive) => {
    const manifest = await readManifest(archive);
    return inDataFolder(settings.dataDir, () =>
      withEmptyDatabase(settings, async (fill) => {
        refuseOtherKey(settings, manifest);
        const blobs = await BlobStore.open(settings);
        const keyFile = join(settings.dataDir, 'data-key');
        const added: string[] = [];
        try {
          const files = await restoreFiles(archive, blobs, added);
          if (!settings.dataKey) await writeKey(blobs, keyFile, manifest.dataKey);
          const notApplied = await fill((tx) => loadRows(tx, manifest, archive));
          return { ...summaryOf(manifest, files, archive.bytes), notApplied };
        } catch (error) {
          if (!settings.dataKey) await rm(keyFile, { force: true });
          // If the store is what failed, its own failure is the one to tell.
          await removeAll(blobs, added).catch(() => undefined);
          throw error;
        }
      }),
    );
  });
}

function refuseOtherKey({ dataKey, dataDir }: DataSettings, manifest: Manifest): void {
  if (!dataKey || dataKey === manifest.dataKey) return;
  throw new StartupError(
    `The backup has another key than HRM_DATA_KEY or ${join(dataDir, 'data-key')}, and a restore never overwrites; unset the first, or set HRM_DATA_DIR to a new folder.`,
  );
}

async function writeKey(blobs: BlobStore, keyFile: string, dataKey: string): Promise<void> {
  const draft = blobs.temporaryPath();
  try {
    await writeFile(draft, `${dataKey}\n`, { mode: 0o600, flush: true });
    await rename(draft, keyFile);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Bytes never change under their name, so those that the store has are left as they are. */
async function restoreFiles(archive: Archive, blobs: BlobStore, added: string[]): Promise<number> {
  let count = 0;
  for (let entry = archive.current(); entry?.name.startsWith(FILES); entry = archive.current()) {
    const blob = entry.name.slice(FILES.length);
    if (!BLOB_NAME.test(blob)) throw damaged('a stored file has a name that none can have');
    const size = await blobs.sizeOf(blob);
    if (size !== undefined && size !== entry.size) {
      throw new StartupError(
        `${blobs.place} holds another file named ${blob}, and a restore never overwrites; use an empty store.`,
      );
    }
    if (size === undefined) {
      const path = blobs.temporaryPath();
      try {
        await pipeline(entry.bytes, createWriteStream(path, { mode: 0o600 }));
        added.push(blob);
        await blobs.take(path, blob);
      } finally {
        await rm(path, { force: true });
      }
    } else {
      await finished(entry.bytes.resume());
    }
    count += 1;
    await archive.advance();
  }
  return count;
}

async function removeAll(blobs: BlobStore, names: string[]): Promise<void> {
  for (const blob of names) await blobs.remove(blob);
}

/** Holds the folder's lock. A failure leaves none of the empty folders that were made for it. */
async function inDataFolder<T>(dataDir: string, work: () => Promise<T>): Promise<T> {
  const files = join(dataDir, 'files');
  const folders = [files, join(dataDir, 'incoming'), join(dataDir, 'lock'), dataDir];
  const made = folders.filter((path) => !existsSync(path));
  const held = await takeFolderLock(dataDir);
  try {
    return await work().finally(() => held.release());
  } catch (error) {
    for (const name of await readdir(files).catch(() => [])) await removeIfEmpty(join(files, name));
    for (const path of made) await removeIfEmpty(path);
    throw error;
  }
}

function removeIfEmpty(folder: string): Promise<void> {
  return rmdir(folder).catch(() => undefined);
}
