import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Shelf } from './shelf';

export function folderShelf(dataDir: string): Shelf {
  const place = join(dataDir, 'files');
  const pathOf = (blob: string): string => join(place, blob.slice(0, 2), blob);
  return {
    place,
    async keep(blob, path) {
      const file = await open(path, 'r+');
      await file.sync().finally(() => file.close());
      await mkdir(dirname(pathOf(blob)), { recursive: true, mode: 0o700 });
      await rename(path, pathOf(blob));
    },
    read: async (blob, range) => (await open(pathOf(blob))).createReadStream(range),
    async sizeOf(blob) {
      try {
        return (await stat(pathOf(blob))).size;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
        throw error;
      }
    },
    remove: (blob) => rm(pathOf(blob), { force: true }),
  };
}
