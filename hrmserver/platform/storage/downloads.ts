import { and, desc, eq, isNull } from 'drizzle-orm';
import {
  downloadByName,
  downloadFile,
  downloadResource,
  downloadSigned,
  getSignedAddress,
} from '@/lib/contract/storage';
import { handle, handleOpen, type Route, type SignedIn } from '../http/route';
import { discardFiles, removeDiscarded } from './discard';
import { fileResponse } from './file-response';
import { findReadableFile, keyInUrl } from './files';
import { findSignedFile, signedUrl } from './signed-address';
import { files, type StoredFile } from './tables';

/** The text is only ever looked up: it is never a path on the disk, or an address to fetch. */
function findByAddress(caller: SignedIn, address: string): Promise<StoredFile> {
  const { publicUrl } = caller.settings;
  const path = address.startsWith(`${publicUrl}/`) ? address.slice(publicUrl.length) : address;
  return findReadableFile(caller, { key: keyInUrl(path) ?? address });
}

async function findByName(caller: SignedIn, name: string): Promise<StoredFile> {
  const [own] = await caller.db
    .select()
    .from(files)
    .where(and(eq(files.uploadedBy, caller.user.id), isNull(files.ownerKind), eq(files.name, name)))
    .orderBy(desc(files.id))
    .limit(1);
  return own ?? findByAddress(caller, name);
}

export const downloadRoutes: Route[] = [
  handle(downloadFile, async (caller) => {
    const file = await findReadableFile(caller, { key: caller.input.key });
    const download = caller.input.download !== undefined;
    return fileResponse(caller.blobs, file, { range: caller.header('Range'), download });
  }),

  handle(getSignedAddress, async (caller) => {
    const { id } = caller.input;
    const file = await findReadableFile(caller, /^\d{1,9}$/.test(id) ? { id: +id } : { key: id });
    return caller.settings.publicUrl + signedUrl(caller, file);
  }),

  handleOpen(downloadSigned, async (caller) => {
    const file = await findSignedFile(caller, caller.input.grant);
    const download = caller.input.download !== undefined;
    return fileResponse(caller.blobs, file, { range: caller.header('Range'), download });
  }),

  handle(downloadByName, async (caller) => {
    const file = await findByName(caller, caller.input.fileName);
    if (caller.input.delete === 'false' || file.ownerKind !== null) {
      return fileResponse(caller.blobs, file, { range: caller.header('Range'), download: true });
    }
    // The response holds the file open, so its bytes still arrive.
    const response = await fileResponse(caller.blobs, file, { download: true });
    await discardFiles(caller.db, and(eq(files.id, file.id), isNull(files.ownerKind)));
    await removeDiscarded(caller);
    return response;
  }),

  handle(downloadResource, async (caller) => {
    const file = await findByAddress(caller, caller.input.resource);
    return fileResponse(caller.blobs, file, { range: caller.header('Range'), download: true });
  }),
];
