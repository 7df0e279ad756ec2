import { open } from 'node:fs/promises';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { findFilesOf, mediaTypeOf } from '@/hrmserver/platform/storage/files';
import { files, type StoredFile } from '@/hrmserver/platform/storage/tables';
import { DOCUMENT_NAMES, MOST_DOCUMENTS, type DocumentKind } from '@/lib/contract/entry-form';
import { ENTRY_FILE } from './entries';

const SIGNATURES = {
  jpg: /^\xff\xd8\xff/,
  png: /^\x89PNG/,
  webp: /^RIFF....WEBP/s,
  pdf: /^.{0,1000}%PDF-/s,
};

/** By its bytes, since phones and chat apps save pictures under any name. */
export async function extensionOf({ path }: Upload): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(1024)).finally(() => file.close());
  const start = buffer.toString('latin1');
  const found = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start));
  if (found) return found[0];
  throw badValue(
    'file',
    /^....ftyp(hei|mif1)/s.test(start)
      ? {
          zh: '这是 HEIC 照片，请先转存为 JPG，或直接拍照上传',
          en: 'This is a HEIC photo. Save it as JPG first, or take the photo from this page',
        }
      : {
          zh: '请上传 JPG、PNG、WebP 照片或 PDF 文件',
          en: 'Send a JPG, PNG or WebP photo, or a PDF',
        },
  );
}

export const kindOf = (file: StoredFile): DocumentKind => file.label?.type as DocumentKind;

export async function findDocuments(db: Db, id: number): Promise<StoredFile[]> {
  return (await findFilesOf(db, ENTRY_FILE, [id], 'attachment')).get(id) ?? [];
}

export async function addDocument(
  tx: Tx,
  { clock }: Services,
  entryId: number,
  {
    kind,
    extension,
    ...bytes
  }: { kind: DocumentKind; extension: string; blob: string; size: number },
): Promise<StoredFile> {
  if ((await findDocuments(tx, entryId)).length >= MOST_DOCUMENTS) {
    throw refused({
      zh: `最多上传 ${MOST_DOCUMENTS} 份材料`,
      en: `A form holds up to ${MOST_DOCUMENTS} documents`,
    });
  }
  // A phone calls every photo IMG_1234, which would tell HR nothing.
  const name = `${DOCUMENT_NAMES[kind].zh}.${extension}`;
  const values = {
    ...bytes,
    name,
    key: randomKey(),
    mediaType: mediaTypeOf(name),
    ownerKind: ENTRY_FILE,
    ownerId: entryId,
    label: { type: kind },
    createdAt: clock.now(),
  };
  return only(await tx.insert(files).values(values).returning());
}
