import { desc } from 'drizzle-orm';
import type { Services } from '../services';
import { StartupError } from '../startup-error';
import { isKept } from './discard';
import { folderShelf } from './folder-shelf';
import { files } from './tables';

const SAMPLE = 5;

/** Settings that name another store than before move no file, and would split them over two. */
export async function checkStore({ db, blobs, settings, log }: Services): Promise<void> {
  const newest = await db
    .select({ blob: files.blob })
    .from(files)
    .where(isKept)
    .orderBy(desc(files.id))
    .limit(SAMPLE);
  const hasAny = async (store: Pick<typeof blobs, 'sizeOf'>): Promise<boolean> => {
    const sizes = await Promise.all(newest.map(({ blob }) => store.sizeOf(blob)));
    return sizes.some((size) => size !== undefined);
  };
  if (newest.length === 0 || (await hasAny(blobs))) return;

  const folder = folderShelf(settings.dataDir);
  if (await hasAny(folder)) {
    throw new StartupError(
      `The company's files are in ${folder.place}, not in ${blobs.place}; move them with hrm backup and hrm restore.`,
    );
  }
  log.error(`The newest files are not in ${blobs.place}; check HRM_DATA_DIR and HRM_S3_URL`);
}
