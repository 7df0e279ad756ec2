import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import busboy, { type Busboy } from 'busboy';
import { MB } from '@/lib/common/file-size';
import type { UploadLimits } from '@/lib/common/server-process';
import { badValue, tooLarge, type Refusal } from '../refusal';
import type { Services } from '../services';
import { cleanFileName } from '../storage/file-names';
import { malformed, type Fields } from './read-request';

/** A file that has arrived whole and waits on disk. */
export interface Upload {
  name: string;
  path: string;
  size: number;
}

const MAX_FILES = 1000;

/** Room for the boundaries and headers around the files. */
const FRAMING_BYTES = MB;

/**
 * Streams a multipart body to disk, adding each file to `uploads` as it begins so that the caller
 * can clear up whatever happens. The limit is on the files together. Resolves to the other fields.
 */
export async function readUpload(
  incoming: IncomingMessage,
  { settings, blobs }: Services,
  kind: keyof UploadLimits,
  uploads: Upload[],
): Promise<Fields> {
  const limit = settings.uploadLimits[kind];
  const declared = Number(incoming.headers['content-length'] ?? 0);
  if (declared > limit + FRAMING_BYTES) throw overLimit(limit);
  await blobs.requireRoom(declared);

  const parser = createParser(incoming);
  const fields: Fields = {};
  const writes: Promise<void>[] = [];
  let total = 0;

  try {
    await new Promise<void>((resolve, reject) => {
      parser.on('field', (name, value) => Object.assign(fields, { [name]: value }));
      parser.on('file', (field, stream, { filename }) => {
        stream.on('error', () => undefined);
        if (field !== 'file') return void stream.resume();
        const upload = { name: cleanFileName(filename), path: blobs.temporaryPath(), size: 0 };
        uploads.push(upload);
        stream.on('data', (chunk: Buffer) => {
          upload.size += chunk.length;
          total += chunk.length;
          if (total > limit) reject(overLimit(limit));
        });
        const file = createWriteStream(upload.path, { mode: 0o600 });
        // Only the disk's own failures count as ours; the parser reports the sender's.
        file.on('error', (error) => 'syscall' in error && reject(error));
        const write = pipeline(stream, file);
        write.catch(() => undefined);
        writes.push(write);
      });
      parser.on('filesLimit', () => reject(tooManyFiles()));
      parser.on('error', () => reject(cutOff()));
      parser.on('finish', resolve);
      incoming.on('error', () => reject(cutOff()));
      if (incoming.destroyed) reject(cutOff());
      incoming.pipe(parser);
    });
    await Promise.all(writes);
  } finally {
    incoming.unpipe(parser);
    parser.destroy();
    await Promise.allSettled(writes);
  }
  if (uploads.length === 0) throw noFile();
  return fields;
}

export async function discardUploads(uploads: Upload[]): Promise<void> {
  for (const upload of uploads) await rm(upload.path, { force: true });
}

function createParser(incoming: IncomingMessage): Busboy {
  try {
    const limits = { files: MAX_FILES, fields: 50, fieldSize: 10_000 };
    return busboy({ headers: incoming.headers, defParamCharset: 'utf8', limits });
  } catch {
    throw noFile();
  }
}

function overLimit(limit: number): Refusal {
  return tooLarge({
    zh: `上传文件大小不能超过 ${limit / MB} MB!`,
    en: `An upload cannot be larger than ${limit / MB} MB.`,
  });
}

function tooManyFiles(): Refusal {
  return tooLarge({
    zh: `上传文件数量不能超过 ${MAX_FILES} 个!`,
    en: `At most ${MAX_FILES} files can be uploaded at once.`,
  });
}

function cutOff(): Refusal {
  return malformed({ zh: '上传不完整，请重试', en: 'The upload was incomplete; please try again' });
}

function noFile(): Refusal {
  return badValue('file', {
    zh: '没有收到文件：请以 multipart 表单的 file 字段上传',
    en: 'No file arrived: send it as the field "file" of a multipart form',
  });
}
