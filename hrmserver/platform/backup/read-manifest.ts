import * as z from 'zod';
import { knownMigrations } from '../database/migrations';
import { StartupError } from '../startup-error';
import { damaged, FORMAT, MANIFEST, manifestSchema, type Manifest } from './format';
import { takeEntry, type Archive } from './read-archive';

const NEWER = 'This backup was made by a newer version of HRM Portal; upgrade, then restore it.';

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(String(bytes));
  } catch {
    return undefined;
  }
}

/** Refuses a backup whose tables this version cannot build. */
export async function readManifest(archive: Archive): Promise<Manifest> {
  const json = parseJson(await takeEntry(archive, MANIFEST));
  if (z.object({ format: z.number().gt(FORMAT) }).safeParse(json).success) {
    throw new StartupError(NEWER);
  }
  const { data: manifest } = manifestSchema.safeParse(json);
  if (!manifest) throw damaged(`${MANIFEST} cannot be read`);

  const last = knownMigrations()[manifest.level.count - 1];
  if (!last) throw new StartupError(NEWER);
  if (last.folderMillis !== manifest.level.stamp) {
    throw new StartupError(
      'This backup was made by a build with other migrations than this one; restore it with that build.',
    );
  }
  return manifest;
}
