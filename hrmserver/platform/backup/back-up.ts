import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addAbortSignal } from 'node:stream';
import type { BackupSummary } from '@/lib/common/server-process';
import { Cipher } from '../cipher';
import { requireSameKey } from '../install';
import type { Services } from '../services';
import { FILES, FORMAT, MANIFEST, partName, summaryOf, type Manifest } from './format';
import { BLOB_LIST, readContents } from './snapshot';
import { entryOf, writeArchive, type Entry } from './write-archive';

type Store = Pick<Services, 'blobs' | 'stopping'>;
type Add = (entry: Entry) => Promise<void>;

/** `withSnapshot` lends the folder of a snapshot, whether taken here or by the running server. */
export async function backUp(
  store: Store,
  { file, dataKey }: { file: string; dataKey: string },
  withSnapshot: <T>(use: (folder: string) => Promise<T>) => Promise<T>,
): Promise<BackupSummary> {
  const { bytes, result } = await writeArchive(file, (add) =>
    withSnapshot(async (folder) => {
      const { keySample, ...contents } = await readContents(folder);
      if (keySample) requireSameKey(new Cipher(dataKey), keySample);
      const manifest: Manifest = { format: FORMAT, dataKey, ...contents };
      await add(entryOf(MANIFEST, Buffer.from(JSON.stringify(manifest))));
      const files = await addFiles(store, folder, add);
      for (const { name, parts } of manifest.tables) {
        for (let index = 0; index < parts; index++) {
          store.stopping.throwIfAborted();
          const part = partName(name, index);
          await add(entryOf(part, await readFile(join(folder, part))));
        }
      }
      return { manifest, files };
    }),
  );
  return summaryOf(result.manifest, result.files, bytes);
}

/** A file that is already lost must not keep all the rest from being saved. */
async function addFiles({ blobs, stopping }: Store, folder: string, add: Add): Promise<number> {
  const list = await open(join(folder, BLOB_LIST));
  let added = 0;
  try {
    for await (const blob of list.readLines()) {
      const size = await blobs.sizeOf(blob);
      if (size === undefined) continue;
      const bytes = addAbortSignal(stopping, await blobs.read(blob));
      await add({ name: FILES + blob, size, bytes });
      added += 1;
    }
  } finally {
    await list.close();
  }
  return added;
}
