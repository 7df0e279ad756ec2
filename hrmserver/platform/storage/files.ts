import { and, eq, gt, isNull, sum, sql } from 'drizzle-orm';
import { lookup } from 'mime-types';
import { formatSize } from '@/lib/common/file-size';
import { groupBy } from '@/lib/common/group-by';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import { DAY } from '../clock';
import type { Db, Tx } from '../database/database';
import { amongGivenIds, preparedOnce } from '../database/prepared';
import { only } from '../database/queries';
import { hooksOf } from '../hooks';
import type { Upload } from '../http/read-upload';
import type { SignedIn } from '../http/route';
import { badValue, forbidden, notFound, tooLarge } from '../refusal';
import type { Services } from '../services';
import { randomKey } from './blob-store';
import { files, type StoredFile } from './tables';

export interface Owner {
  kind: string;
  id: number;
}

/** A file whose bytes are stored and whose address is settled, before any record has it. */
export type NewFile = Pick<StoredFile, 'key' | 'blob' | 'name' | 'mediaType' | 'size' | 'purpose'>;

const URL_PREFIX = `${PORTAL_API_PREFIX}/storage/file/`;

/** It ends with the name, which is where clients that get only addresses look for one. */
export function fileUrl(file: Pick<StoredFile, 'key' | 'name'>): string {
  // The portal refuses what a server could decode again to a slash, or could read as `..`.
  const name = file.name.replace(/%(?=[0-7][0-9a-f])|^\.(?=[. ]*[;?#])/gi, '_');
  return `${URL_PREFIX}${file.key}/${encodeURIComponent(name)}`;
}

/** The key in one of our own addresses. Nothing is ever fetched from an address. */
export function keyInUrl(url: string): string | undefined {
  return url.startsWith(URL_PREFIX) ? url.slice(URL_PREFIX.length).split('/')[0] : undefined;
}

export function describeFile(file: StoredFile): {
  id: number;
  name: string;
  url: string;
  size: number;
} {
  return { id: file.id, name: file.name, url: fileUrl(file), size: file.size };
}

export function mediaTypeOf(name: string): string {
  return lookup(name) || 'application/octet-stream';
}

export function onlyUpload(uploads: Upload[]): Upload {
  if (uploads.length === 1) return only(uploads);
  throw badValue('file', { zh: '一次只能上传一个文件', en: 'Upload one file at a time' });
}

const RECORDINGS_A_DAY = 20;

/** Uploads that wait for a record count towards no quota, so one person could fill the disk. */
async function requireAllowance(
  { db, user, clock, settings }: SignedIn,
  size: number,
): Promise<void> {
  const isWaiting = and(isNull(files.ownerKind), eq(files.uploadedBy, user.id));
  const { bytes } = only(
    await db
      .select({ bytes: sum(files.size) })
      .from(files)
      .where(and(isWaiting, gt(files.createdAt, clock.after(-DAY)))),
  );
  const most = RECORDINGS_A_DAY * settings.uploadLimits.recording;
  if (bytes === null || Number(bytes) + size <= most) return;
  throw tooLarge({
    zh: `每人 24 小时内最多上传 ${formatSize(most)} 附件，请稍后再试，或改用网盘`,
    en: `A person can upload ${formatSize(most)} of attachments in 24 hours; try later, or use the disk`,
  });
}

/** Keeps the one file of a request as the caller's own, until a record takes it. */
export async function storeUpload(
  caller: SignedIn,
  uploads: Upload[],
  instead: Partial<
    Pick<StoredFile, 'id' | 'mediaType' | 'uploadedBy' | 'label' | 'createdAt'>
  > = {},
): Promise<StoredFile> {
  const { name, path, size } = onlyUpload(uploads);
  await requireAllowance(caller, size);
  const values = {
    key: randomKey(),
    blob: await caller.blobs.take(path),
    name,
    mediaType: mediaTypeOf(name),
    size,
    uploadedBy: caller.user.id,
    createdAt: caller.clock.now(),
    ...instead,
  };
  return only(await caller.db.insert(files).values(values).returning());
}

/** The same bytes under a new address, for another record and so for other readers. */
export function copyOf(file: StoredFile, purpose: NewFile['purpose']): NewFile {
  const { blob, name, mediaType, size } = file;
  return { key: randomKey(), blob, name, mediaType, size, purpose };
}

export async function attachFiles(
  tx: Tx,
  { clock }: Services,
  owner: Owner,
  attached: NewFile[],
): Promise<void> {
  if (attached.length === 0) return;
  const shared = { ownerKind: owner.kind, ownerId: owner.id, createdAt: clock.now() };
  await tx.insert(files).values(attached.map((file) => ({ ...file, ...shared })));
}

const filesOf = preparedOnce((db) =>
  db
    .select()
    .from(files)
    .where(
      and(
        eq(files.ownerKind, sql.placeholder('kind')),
        amongGivenIds(files.ownerId),
        eq(files.purpose, sql.placeholder('purpose')),
      ),
    )
    .orderBy(files.id)
    .prepare('files_of'),
);

/** The files of several records of one kind, by record. */
export async function findFilesOf(
  db: Db,
  kind: string,
  ids: number[],
  purpose: StoredFile['purpose'],
): Promise<Map<number | null, StoredFile[]>> {
  const rows = await filesOf(db).execute({ kind, ids, purpose });
  return groupBy(rows, (file) => file.ownerId);
}

export async function findReadableFile(
  caller: SignedIn,
  by: { id: number } | { key: string },
): Promise<StoredFile> {
  const [file] = await caller.db
    .select()
    .from(files)
    .where('id' in by ? eq(files.id, by.id) : eq(files.key, by.key));
  if (!file) throw notFound({ zh: '文件', en: 'file' });
  if (!(await mayRead(caller, file))) {
    throw forbidden({ zh: '没有权限查看该文件', en: 'You may not read this file' });
  }
  return file;
}

/** The files at these addresses, each once. `field` is blamed for an address that is not ours. */
export async function findFilesAt(
  caller: SignedIn,
  field: string,
  urls: string[],
): Promise<StoredFile[]> {
  const found: StoredFile[] = [];
  for (const key of new Set(urls.map(keyInUrl))) {
    if (!key) {
      throw badValue(field, {
        zh: '应为上传到本系统的文件',
        en: 'Must be a file that was uploaded here',
      });
    }
    found.push(await findReadableFile(caller, { key }));
  }
  return found;
}

async function mayRead(caller: SignedIn, file: StoredFile): Promise<boolean> {
  const { db, user, modules } = caller;
  const { ownerKind, ownerId } = file;
  if (ownerKind === null || ownerId === null) return file.uploadedBy === user.id;
  const decide = hooksOf(modules, 'mayReadFileOf').find((hook) => hook[ownerKind])?.[ownerKind];
  return (await decide?.(db, user, ownerId, caller)) ?? false;
}
