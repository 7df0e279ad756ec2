import { buffer } from 'node:stream/consumers';
import { hashOf } from '@/hrmserver/features/seals/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { blocksOf } from '@/hrmserver/platform/pdf/blocks';
import { MOST_COMPOSED_PAGES, workOnPdf, type Composed } from '@/hrmserver/platform/pdf/pdf';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { releaseBytes } from '@/hrmserver/platform/storage/discard';
import { attachFiles, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { DOCUMENT_FILE, titleOf } from './store';
import type { Contract } from './tables';

const DOCUMENTS_AN_HOUR = 600;

export async function compose(
  caller: SignedIn,
  html: string,
  more: { title: string; footer: string; after?: Uint8Array },
): Promise<Composed> {
  const key = `contract-compose:${caller.user.id}`;
  await countTry(caller, { key, tries: DOCUMENTS_AN_HOUR, minutes: 60 });
  const asked = {
    blocks: blocksOf(html),
    time: caller.clock.now(),
    mostPages: MOST_COMPOSED_PAGES,
  };
  return workOnPdf('html', 'compose', { ...asked, ...more });
}

export function requireLegible({ missing }: Composed): void {
  if (missing.length === 0) return;
  const shown = missing.slice(0, 10).join(' ');
  throw refused({
    zh: `字体中没有这些字符，无法印在文件上：${shown}`,
    en: `The font lacks these characters, so they cannot be printed: ${shown}`,
  });
}

/** The earliest first. */
export const findOwn = async (db: Db, kind: string, id: number): Promise<StoredFile[]> =>
  (await findFilesOf(db, kind, [id], 'attachment')).get(id) ?? [];

/** The latest file, if it is still what was frozen or signed. */
export async function readDocument(
  { db, blobs }: Services,
  contract: Contract,
): Promise<Uint8Array> {
  const file = (await findOwn(db, DOCUMENT_FILE, contract.id)).at(-1);
  const bytes = file && (await buffer(await blobs.read(file.blob)));
  if (bytes && (await hashOf([bytes])) === (contract.signedHash || contract.frozenHash))
    return bytes;
  throw refused({
    zh: '存储的文件与获批的文件不一致，请刷新后再看',
    en: 'The stored file is not the one that was approved; refresh and look again',
  });
}

/** Stores the bytes for `work`, which may attach them to the contract. If it doesn't, they go again. */
export async function withDocument<Result>(
  services: Services,
  contract: Contract,
  { bytes, stage }: { bytes: Uint8Array; stage: string },
  work: (attach: (tx: Tx) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const file = {
    key: randomKey(),
    blob: await services.blobs.put(bytes),
    name: `${titleOf(contract).zh}-${stage}.pdf`.replace(/[\s/\\]/g, '-'),
    mediaType: 'application/pdf',
    size: bytes.length,
    purpose: 'attachment' as const,
  };
  return work((tx) =>
    attachFiles(tx, services, { kind: DOCUMENT_FILE, id: contract.id }, [file]),
  ).finally(() => releaseBytes(services, [file.blob]));
}
