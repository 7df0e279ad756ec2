import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { MOST_PAGES, workOnPdf, type Tasks } from '@/hrmserver/platform/pdf/pdf';
import { badValue } from '@/hrmserver/platform/refusal';
import { findFilesAt, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { MB } from '@/lib/common/file-size';
import { LARGEST_PDF } from '@/lib/contract/seals';

const READINGS_AN_HOUR = 300;

export async function hashOf(bytes: Readable | Uint8Array[]): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of bytes) hash.update(chunk as Uint8Array);
  return hash.digest('hex');
}

export const findUploaded = async (caller: SignedIn, url: string): Promise<StoredFile> =>
  only(await findFilesAt(caller, 'url', [url]));

export const findFileOf = async (
  db: Db,
  kind: string,
  id: number,
): Promise<StoredFile | undefined> =>
  (await findFilesOf(db, kind, [id], 'attachment')).get(id)?.[0];

export async function inspect(caller: SignedIn, file: StoredFile): ReturnType<Tasks['inspect']> {
  if (file.size > LARGEST_PDF)
    throw badValue('url', {
      zh: `PDF 不能超过 ${LARGEST_PDF / MB} MB`,
      en: `A PDF can have ${LARGEST_PDF / MB} MB at most`,
    });
  await countTry(caller, {
    key: `seal-inspect:${caller.user.id}`,
    tries: READINGS_AN_HOUR,
    minutes: 60,
  });
  const bytes = await buffer(await caller.blobs.read(file.blob));
  return workOnPdf('url', 'inspect', { bytes, mostPages: MOST_PAGES });
}
