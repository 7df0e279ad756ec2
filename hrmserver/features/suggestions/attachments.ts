import { buffer } from 'node:stream/consumers';
import { and, inArray, isNull, lt, sql, type SQL } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Job } from '@/hrmserver/platform/jobs';
import { badValue, type Refusal } from '@/hrmserver/platform/refusal';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { discardFiles, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { storeUpload, type NewFile } from '@/hrmserver/platform/storage/files';
import { signedUrl } from '@/hrmserver/platform/storage/signed-address';
import { files, type StoredFile } from '@/hrmserver/platform/storage/tables';
import { startOfToday, unorderedFileId } from './anonymity';
import { SUGGESTION } from './policy';

const MOST_PIXELS = 110_000_000;
const LONGEST_SIDE = 4000;

/** Its writer may yet choose to be anonymous, so no file is ever stored with its uploader. */
export async function stageUpload(
  caller: SignedIn,
  uploads: Upload[],
): Promise<{ id: string; name: string; url: string; size: number }> {
  const file = await storeUpload(caller, uploads, {
    id: unorderedFileId(),
    uploadedBy: null,
    label: { typeName: SUGGESTION },
    createdAt: startOfToday(caller.clock),
  });
  return { ...file, id: file.key, url: signedUrl(caller, file, DAY) };
}

export const goneFile = (): Refusal =>
  badValue('attachmentIds', {
    zh: '附件已失效，请重新上传',
    en: 'An attachment is no longer there; upload it again',
  });

const isWaiting = and(
  isNull(files.ownerKind),
  isNull(files.uploadedBy),
  sql`${files.label} ->> 'typeName' = ${SUGGESTION}`,
);

export const isStaged = (keys: string[]): SQL | undefined =>
  and(inArray(files.key, keys), isWaiting);

export async function findStaged({ db }: SignedIn, keys: string[]): Promise<StoredFile[]> {
  const found = await db.select().from(files).where(isStaged(keys));
  if (found.length < new Set(keys).size) throw goneFile();
  return found.sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key));
}

/** One that was never sent may have its writer's name in it, so it is not kept like other uploads. */
export const clearStaged: Job = {
  name: 'clear-suggestion-uploads',
  title: { zh: '清理意见箱的上传', en: "Clear the suggestion box's uploads" },
  cron: '35 3 * * *',
  async run(services) {
    const { db, clock } = services;
    await discardFiles(db, and(isWaiting, lt(files.createdAt, startOfToday(clock))));
    await removeDiscarded(services);
  },
};

/** Only the pixels are kept: a photo's device, place and time are all left behind. */
async function redraw(
  bytes: Buffer,
): Promise<{ bytes: Buffer; format: 'jpeg' | 'png' } | undefined> {
  const { default: sharp } = await import('sharp');
  try {
    const picture = sharp(bytes, { limitInputPixels: MOST_PIXELS, autoOrient: true });
    const given = (await picture.metadata()).format;
    if (!['jpeg', 'png', 'gif', 'webp'].includes(given)) return undefined;
    const format = given === 'jpeg' ? 'jpeg' : 'png';
    const fitted = picture.resize(LONGEST_SIDE, LONGEST_SIDE, {
      fit: 'inside',
      withoutEnlargement: true,
    });
    return { bytes: await fitted.toFormat(format).toBuffer(), format };
  } catch {
    return undefined;
  }
}

/** New files with nothing of the originals but how they look, numbered in place of their names. */
export async function anonymousCopies(
  { blobs, clock }: SignedIn,
  staged: StoredFile[],
): Promise<(NewFile & { id?: number })[]> {
  const drawn = [];
  for (const { blob, name } of staged) {
    const picture = await redraw(await buffer(await blobs.read(blob)));
    if (!picture) {
      throw badValue('attachmentIds', {
        zh: `“${name}”不是可用的图片。匿名建议只能附 JPG、PNG、GIF 或 WebP 图片，因为文档内部记有作者`,
        en: `“${name}” is not a usable picture. An anonymous suggestion takes only JPG, PNG, GIF or WebP, since documents record their author`,
      });
    }
    drawn.push(picture);
  }
  // Files are listed by id.
  const ids = drawn.map(unorderedFileId).sort((a, b) => a - b);
  return Promise.all(
    drawn.map(async ({ bytes, format }, at) => ({
      id: ids[at],
      key: randomKey(),
      blob: await blobs.put(bytes, startOfToday(clock)),
      name: `${at + 1}.${format === 'jpeg' ? 'jpg' : format}`,
      mediaType: `image/${format}`,
      size: bytes.length,
      purpose: 'attachment' as const,
    })),
  );
}
