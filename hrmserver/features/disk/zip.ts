import { Readable, type PassThrough } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import { and, eq, or, sql } from 'drizzle-orm';
import { ZipFile } from 'yazl';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { tooLarge } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { files } from '@/hrmserver/platform/storage/tables';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { isLive, isUnder, NEWEST } from './items';
import { numbered } from './names';
import { diskItems, type Item } from './tables';

interface Entry extends Pick<Item, 'id' | 'parentId' | 'name' | 'size' | 'changedAt'> {
  /** Null for a folder. */
  blob: string | null;
}

/** Folders come before what is in them. Rights are inherited, so those on `items` cover it all. */
export async function findEntries(db: Db, items: Item[]): Promise<Entry[]> {
  const ids = items.map(({ id }) => id);
  const { id, parentId, name, size, changedAt } = diskItems;
  const most = DISK_LIMITS.itemsInZip;
  const isWanted = and(isLive, or(amongIds(id, ids), isUnder(ids)));
  const entries = await db
    .select({
      id,
      parentId,
      name,
      size,
      changedAt,
      blob: files.blob,
      depth: sql<number>`cardinality(${diskItems.ancestors})`,
    })
    .from(diskItems)
    .leftJoin(files, and(eq(files.ownerKind, NEWEST), eq(files.ownerId, id)))
    .where(isWanted)
    // One more for a folder that holds as many as it can, and one to tell that there are too many.
    .limit(most + 2);
  if (entries.length > most + 1) {
    throw tooLarge({
      zh: `一次最多打包 ${most} 个文件和文件夹，请分批下载`,
      en: `A zip can hold at most ${most} files and folders; download them in parts`,
    });
  }
  return entries.sort((a, b) => a.depth - b.depth || a.id - b.id);
}

/** Windows cannot unpack some characters, and items from different folders may share a name. */
function* withPaths(entries: Entry[]): Generator<[string, Entry]> {
  const folders = new Map<number | null, string>();
  const used = new Set<string>();
  for (const entry of entries) {
    const name = entry.name.replace(/[<>:"|?*]/g, '_');
    const pathOf = (number: number): string =>
      (folders.get(entry.parentId) ?? '') + numbered(name, entry.blob === null, number);
    let number = 1;
    while (used.has(pathOf(number).toLowerCase())) number++;
    const path = pathOf(number);
    used.add(path.toLowerCase());
    if (entry.blob === null) folders.set(entry.id, `${path}/`);
    yield [path, entry];
  }
}

/** Opens one file at a time, as fast as the reader takes it. Office files are compressed already. */
export function zipResponse({ blobs, log }: Services, name: string, entries: Entry[]): Response {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  let reading: Readable | undefined;
  const fail = (err: Error): void => {
    log.error({ err }, 'A zip was cut short');
    output.destroy(err);
  };
  zip.on('error', fail);
  output.on('close', () => reading?.destroy());

  for (const [path, { blob, size, changedAt: mtime }] of withPaths(entries)) {
    if (blob === null) {
      zip.addEmptyDirectory(path, { mtime });
      continue;
    }
    zip.addReadStreamLazy(path, { mtime, size, compress: false }, (give) => {
      blobs.read(blob).then((bytes) => {
        if (output.destroyed) return void bytes.destroy();
        reading = bytes.on('error', fail);
        give(null, bytes);
      }, fail);
    });
  }
  zip.end();

  const headers = {
    'Content-Type': 'application/zip',
    'Content-Disposition': contentDisposition(`${name}.zip`),
    'Cache-Control': 'private, no-store',
  };
  const body = Readable.toWeb(output, { strategy: { highWaterMark: 4 } });
  return new Response(body as ReadableStream, { headers });
}
