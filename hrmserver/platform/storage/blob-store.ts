import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { ServerSettings } from '@/lib/common/server-process';
import { refuseInsideTransaction } from '../database/transaction-guard';
import { explainDiskFailure, requireRoom } from './disk-room';
import { folderShelf } from './folder-shelf';
import { openS3Shelf } from './s3-shelf';
import type { ByteRange, Shelf } from './shelf';

export function randomKey(): string {
  return randomBytes(16).toString('hex');
}

/** Bytes that never change, under random names, in the data folder or S3. `files` says what they are. */
export class BlobStore {
  private constructor(
    private readonly incoming: string,
    private readonly shelf: Shelf,
  ) {}

  static async open({ dataDir, s3 }: Pick<ServerSettings, 'dataDir' | 's3'>): Promise<BlobStore> {
    const shelf = s3 ? await openS3Shelf(s3) : folderShelf(dataDir);
    const incoming = join(dataDir, 'incoming');
    await mkdir(incoming, { recursive: true, mode: 0o700 });
    return new BlobStore(incoming, shelf);
  }

  get place(): string {
    return this.shelf.place;
  }

  /** Refuses a file that the data folder has no room for. */
  requireRoom(bytes: number): Promise<void> {
    return requireRoom(this.incoming, bytes);
  }

  /** A place for a file that is still arriving. */
  temporaryPath(): string {
    return join(this.incoming, randomKey());
  }

  /** Moves a temporary file in, so that a row can point at it. Only a restore gives the name. */
  async take(temporaryPath: string, blob = randomKey()): Promise<string> {
    refuseInsideTransaction('A file was stored');
    await this.shelf.keep(blob, temporaryPath);
    return blob;
  }

  /** `stampedAt` is what the file system, and so a copy of the folder, gives as its time. */
  async put(bytes: Uint8Array, stampedAt?: Date): Promise<string> {
    await this.requireRoom(bytes.length);
    const path = this.temporaryPath();
    try {
      await writeFile(path, bytes, { mode: 0o600 });
      if (stampedAt) await utimes(path, stampedAt, stampedAt);
      return await this.take(path);
    } catch (error) {
      await rm(path, { force: true });
      throw explainDiskFailure(error);
    }
  }

  read(blob: string, range?: ByteRange): Promise<Readable> {
    return this.shelf.read(blob, range);
  }

  /** Resolves to nothing when the bytes are not there. */
  sizeOf(blob: string): Promise<number | undefined> {
    return this.shelf.sizeOf(blob);
  }

  remove(blob: string): Promise<void> {
    return this.shelf.remove(blob);
  }

  /** Clears what a crash left half received. */
  async removeTemporaryBefore(time: Date): Promise<void> {
    for (const name of await readdir(this.incoming)) {
      const path = join(this.incoming, name);
      const found = await stat(path).catch(() => undefined);
      if (found && found.mtime < time) await rm(path, { force: true, recursive: true });
    }
  }
}
