import type { Tx } from '@/hrmserver/platform/database/database';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { releaseBytes, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { onlyUpload } from '@/hrmserver/platform/storage/files';
import type { WhenTaken } from '@/lib/contract/disk';
import { addItem, freeName, type Stamp } from './folders';
import { changeDisk, findChild } from './items';
import type { Reach } from './rights';
import { readQuotas, type Quotas } from './spaces';
import type { Item } from './tables';
import { addVersion, type Bytes } from './versions';

export interface Arrival extends Bytes {
  name: string;
}

/** Moves the one file of a request into the store, and out again if `keep` refuses it. */
export async function receive<Result>(
  caller: SignedIn & { uploads: Upload[] },
  keep: (tx: Tx, reach: Reach, file: Arrival, quotas: Quotas) => Promise<Result>,
): Promise<Result> {
  const { name, path, size } = onlyUpload(caller.uploads);
  const quotas = await readQuotas(caller);
  const blob = await caller.blobs.take(path);
  const result = await changeDisk(caller, (tx, reach) =>
    keep(tx, reach, { name, blob, size }, quotas),
  ).catch(async (error: unknown) => {
    // A commit whose answer was lost may still have happened.
    await releaseBytes(caller, [blob]);
    throw error;
  });
  await removeDiscarded(caller);
  return result;
}

/** Nothing is ever overwritten: a name that is taken makes a version or a numbered copy. */
export async function storeFile(
  tx: Tx,
  stamp: Stamp,
  folder: Item,
  file: Arrival & { whenTaken: WhenTaken },
  quotas: Quotas,
): Promise<Item> {
  const namesake = await findChild(tx, folder, file.name);
  const isVersion = namesake && !namesake.isFolder && file.whenTaken === 'version';
  const name =
    namesake && !isVersion
      ? await freeName(tx, folder, { name: file.name, isFolder: false })
      : file.name;
  const item = isVersion ? namesake : await addItem(tx, stamp, folder, name, false);
  return { ...item, version: await addVersion(tx, stamp, item, file, quotas) };
}
