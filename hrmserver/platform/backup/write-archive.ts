import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, rename, rm, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';
import { StartupError } from '../startup-error';
import { randomKey } from '../storage/blob-store';

export interface Entry {
  name: string;
  size: number;
  bytes: Readable;
}

export const UNFINISHED = '.unfinished';

/** Follows the archive, where tar does not look, and covers every byte before it. */
export function checksumLine(sha256: string): string {
  return `\nhrm-backup sha256 ${sha256}\n`;
}

export function entryOf(name: string, bytes: Buffer): Entry {
  return { name, size: bytes.length, bytes: Readable.from([bytes]) };
}

function refuseExisting(file: string): void {
  if (existsSync(file)) throw new StartupError(`${file} already exists; choose another name.`);
}

/**
 * `fill` adds the entries. The file gets its name only once it is whole and on the disk, and only
 * its owner can read it. Resolves to its size, with what `fill` gave.
 */
export async function writeArchive<T>(
  file: string,
  fill: (add: (entry: Entry) => Promise<void>) => Promise<T>,
): Promise<{ bytes: number; result: T }> {
  refuseExisting(file);
  const draft = `${file}.${randomKey().slice(0, 8)}${UNFINISHED}`;
  const output = await open(draft, 'wx', 0o600).catch(({ code }: NodeJS.ErrnoException) => {
    throw new StartupError(`Cannot write in the folder ${dirname(file)} (${code}).`);
  });
  try {
    const result = await writeEntries(output, fill);
    await output.sync();
    const { size } = await output.stat();
    await output.close();
    refuseExisting(file);
    await rename(draft, file);
    await syncFolder(dirname(file));
    return { bytes: size, result };
  } finally {
    await output.close();
    await rm(draft, { force: true });
  }
}

async function writeEntries<T>(
  output: FileHandle,
  fill: (add: (entry: Entry) => Promise<void>) => Promise<T>,
): Promise<T> {
  const archive = pack();
  let failure: unknown;
  const fail = (error: unknown): void => {
    failure ??= error;
    archive.destroy();
  };

  async function drain(): Promise<void> {
    const hash = createHash('sha256');
    for await (const chunk of archive as unknown as AsyncIterable<Buffer>) {
      hash.update(chunk);
      await output.appendFile(chunk).catch(fail);
    }
    await output.appendFile(checksumLine(hash.digest('hex')));
  }
  const drained = drain().catch(fail);

  try {
    // No entry has a time of its own, which could tell who sent an anonymous attachment.
    const result = await fill(({ name, size, bytes }) => {
      const sink = archive.entry({ name, size, mode: 0o600, mtime: new Date(0) });
      return pipeline(bytes, sink as unknown as Writable);
    });
    archive.finalize();
    await drained;
    if (failure) throw failure;
    return result;
  } catch (error) {
    fail(error);
    await drained;
    throw failure;
  }
}

/** Some file systems cannot, and keep the new name in their own time. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}
