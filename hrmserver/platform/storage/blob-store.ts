import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { refuseInsideTransaction } from '../database/transaction-guard';

export function randomKey(): string {
  return randomBytes(16).toString('hex');
}

/** Bytes that never change, under random names in the data folder. `files` says what they are. */
export class BlobStore {
  private constructor(private readonly dataDir: string) {}

  static async open(dataDir: string): Promise<BlobStore> {
    await mkdir(join(dataDir, 'incoming'), { recursive: true, mode: 0o700 });
    return new BlobStore(dataDir);
  }

  /** A place for a file that is still arriving. */
  temporaryPath(): string {
    return join(this.dataDir, 'incoming', randomKey());
  }

  /** Moves a temporary file in. It is on the disk before a row can point at it. */
  async take(temporaryPath: string): Promise<string> {
    refuseInsideTransaction('A file was stored');
    const blob = randomKey();
    const file = await open(temporaryPath, 'r+');
    await file.sync().finally(() => file.close());
    await mkdir(dirname(this.#pathOf(blob)), { recursive: true, mode: 0o700 });
    await rename(temporaryPath, this.#pathOf(blob));
    return blob;
  }

  /** `stampedAt` is what the file system, and so a backup, gives as its time. */
  async put(bytes: Uint8Array, stampedAt?: Date): Promise<string> {
    const path = this.temporaryPath();
    await writeFile(path, bytes, { mode: 0o600 });
    if (stampedAt) await utimes(path, stampedAt, stampedAt);
    return this.take(path);
  }

  /** `end` counts, as in HTTP. */
  async read(blob: string, range?: { start: number; end: number }): Promise<Readable> {
    return (await open(this.#pathOf(blob))).createReadStream(range);
  }

  async remove(blob: string): Promise<void> {
    await rm(this.#pathOf(blob), { force: true });
  }

  /** Clears what a crash left half received. */
  async removeTemporaryBefore(time: Date): Promise<void> {
    const folder = join(this.dataDir, 'incoming');
    for (const name of await readdir(folder)) {
      const found = await stat(join(folder, name)).catch(() => undefined);
      if (found && found.mtime < time) await rm(join(folder, name), { force: true });
    }
  }

  #pathOf(blob: string): string {
    return join(this.dataDir, 'files', blob.slice(0, 2), blob);
  }
}
