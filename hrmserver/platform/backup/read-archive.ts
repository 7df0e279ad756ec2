import { createHash } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { Readable, type Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar-stream';
import { formatSize, MB } from '@/lib/common/file-size';
import { StartupError } from '../startup-error';
import { damaged, LARGEST_PART, MANIFEST } from './format';
import { checksumLine, type Entry } from './write-archive';

const CHECKSUM_BYTES = checksumLine('0'.repeat(64)).length;

export interface Archive {
  bytes: number;
  /** The entry in hand, until `advance`; nothing after the last. */
  current(): Entry | undefined;
  /** The entry in hand must have been read to its end. */
  advance(): Promise<void>;
}

/** Checks every byte of the file, and only then lets `use` at its entries. */
export async function readArchive<T>(
  file: string,
  signal: AbortSignal,
  use: (archive: Archive) => Promise<T>,
): Promise<T> {
  const input = await open(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new StartupError(
      code === 'ENOENT' ? `There is no file ${file}.` : `${file} cannot be read (${code}).`,
    );
  });
  const unpacked = extract();
  try {
    const bytes = await verify(file, input, signal);
    // A failure here shows itself to whoever reads the entries.
    pipeline(
      chunksOf(input, bytes - CHECKSUM_BYTES, signal),
      unpacked as unknown as Writable,
    ).catch(() => undefined);
    const sources = unpacked[Symbol.asyncIterator]();
    let entry: Entry | undefined;
    const advance = async (): Promise<void> => {
      signal.throwIfAborted();
      const { value, done } = await sources.next();
      entry = done ? undefined : { ...value.header, bytes: Readable.from(lazily(value)) };
    };
    await advance();
    return await use({ bytes, current: () => entry, advance });
  } finally {
    unpacked.destroy();
    await input.close();
  }
}

async function* lazily(source: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  yield* source;
}

/** Reads the next entry, which must have this name, into memory. */
export async function takeEntry(archive: Archive, name: string): Promise<Buffer> {
  const entry = archive.current();
  if (entry?.name !== name) throw damaged(`${name} is not in its place`);
  if (entry.size > LARGEST_PART) throw damaged(`${name} is over ${formatSize(LARGEST_PART)}`);
  const bytes = await buffer(entry.bytes);
  await archive.advance();
  return bytes;
}

async function readAt(input: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await input.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

async function* chunksOf(
  input: FileHandle,
  length: number,
  signal: AbortSignal,
): AsyncGenerator<Buffer> {
  for (let from = 0; from < length; from += MB) {
    signal.throwIfAborted();
    yield await readAt(input, from, Math.min(MB, length - from));
  }
}

/** Resolves to the file's size. */
async function verify(file: string, input: FileHandle, signal: AbortSignal): Promise<number> {
  const stats = await input.stat();
  if (!stats.isFile()) throw new StartupError(`${file} is not a file.`);
  const length = Math.max(stats.size - CHECKSUM_BYTES, 0);
  const ending = String(await readAt(input, length, CHECKSUM_BYTES));
  if (ending !== checksumLine(ending.slice(-65, -1))) {
    const beginsWell = String(await readAt(input, 0, MANIFEST.length)) === MANIFEST;
    if (beginsWell) throw damaged('its end is missing or changed, as when a copy is cut short');
    throw new StartupError(
      `${file} was not made by hrm backup. If it has been compressed or encrypted since, undo that first.`,
    );
  }
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(input, length, signal)) hash.update(chunk);
  if (ending !== checksumLine(hash.digest('hex'))) {
    throw damaged('it does not match its checksum, so it has changed since it was made');
  }
  return stats.size;
}
