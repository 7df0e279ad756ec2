import { only } from '../platform/database/queries';
import type { SignedIn } from '../platform/http/route';
import { randomKey } from '../platform/storage/blob-store';
import { fileUrl, mediaTypeOf } from '../platform/storage/files';
import { files } from '../platform/storage/tables';

/** Stores a file as if this person had uploaded it, and gives its address. */
export async function demoUpload(
  { db, blobs, clock, user }: SignedIn,
  name: string,
  bytes: Buffer,
): Promise<string> {
  const row = {
    name,
    key: randomKey(),
    blob: await blobs.put(bytes),
    mediaType: mediaTypeOf(name),
    size: bytes.length,
    uploadedBy: user.id,
    createdAt: clock.now(),
  };
  return fileUrl(only(await db.insert(files).values(row).returning()));
}
