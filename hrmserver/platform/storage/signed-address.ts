import { timingSafeEqual } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { MINUTE } from '../clock';
import { forbidden } from '../refusal';
import type { Services } from '../services';
import { fileUrl } from './files';
import { files, type StoredFile } from './tables';

const LIFETIME = 10 * MINUTE;

/** It covers the owner too, so it lapses when the file is taken off its record. */
function grantFor({ cipher }: Services, file: StoredFile, endsAt: number): string {
  const signed = ['file', file.key, file.ownerKind, file.ownerId, file.uploadedBy, endsAt];
  return `${file.id}-${endsAt}-${cipher.digest(JSON.stringify(signed))}`;
}

/** For a reader without a session, such as a preview service. The caller has checked the right. */
export function signedUrl(services: Services, file: StoredFile, lifetime = LIFETIME): string {
  const grant = grantFor(services, file, services.clock.after(lifetime).getTime());
  return fileUrl({ ...file, key: grant }).replace('/storage/file/', '/open/storage/');
}

export async function findSignedFile(services: Services, grant: string): Promise<StoredFile> {
  const [, id = 0, endsAt = 0] = /^(\d{1,9})-(\d{1,15})-/.exec(grant) ?? [];
  const [file] = await services.db
    .select()
    .from(files)
    .where(eq(files.id, Number(id)));
  if (file && Number(endsAt) > services.clock.now().getTime()) {
    const given = Buffer.from(grant);
    const expected = Buffer.from(grantFor(services, file, Number(endsAt)));
    if (given.length === expected.length && timingSafeEqual(given, expected)) return file;
  }
  throw forbidden({ zh: '文件地址无效或已过期', en: 'This address is wrong or has expired' });
}
