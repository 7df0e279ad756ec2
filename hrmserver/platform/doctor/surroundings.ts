import { constants, existsSync } from 'node:fs';
import { access, mkdtemp, rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { formatSize, MB } from '@/lib/common/file-size';
import type { DoctorSettings, Finding } from '@/lib/common/server-process';
import { lazyDiscovery } from '../sso/oidc-discovery';
import { causeOf } from '../startup-error';
import { BlobStore } from '../storage/blob-store';
import { attempt } from './finding';

const LEAST_FREE = 1024 * MB;
const TIMEOUT_MS = 8000;

export async function examineDisk({ dataDir }: DoctorSettings): Promise<Finding> {
  const subject = 'Data folder';
  let folder = dataDir;
  while (!existsSync(folder)) folder = dirname(folder);
  const isWritable = await access(folder, constants.W_OK).then(
    () => true,
    () => false,
  );
  if (!isWritable)
    return {
      verdict: 'FAIL',
      subject,
      note: `This user can't write to ${folder}. Run as the service's user, or set HRM_DATA_DIR.`,
    };
  const { bavail, bsize } = await statfs(folder);
  const note = `${dataDir} has ${formatSize(bavail * bsize)} free`;
  return bavail * bsize < LEAST_FREE
    ? { verdict: 'warn', subject, note: `${note}. Make room.` }
    : { verdict: 'ok', subject, note };
}

/** Before the first start it works from a temporary folder, so that no data folder is made. */
export function examineStore(settings: DoctorSettings): Promise<Finding> {
  return attempt('File store', async () => {
    const isNew = !existsSync(settings.dataDir);
    if (isNew && !settings.s3) return 'It will be in the data folder';
    const dataDir = isNew ? await mkdtemp(join(tmpdir(), 'hrm-doctor-')) : settings.dataDir;
    try {
      const blobs = await BlobStore.open({ ...settings, dataDir });
      const blob = await blobs.put(Buffer.from('hrm doctor'));
      const read = await blobs
        .read(blob)
        .then(text)
        .finally(() => blobs.remove(blob));
      if (read !== 'hrm doctor')
        throw new Error(`${blobs.place} gave back other bytes than it was given.`);
      return `Wrote, read and deleted a file in ${blobs.place}`;
    } finally {
      if (isNew) await rm(dataDir, { recursive: true });
    }
  });
}

/** Only a real sign-on shows whether the provider knows our client and its return address. */
export function examineSignOn({ oidc, cas }: DoctorSettings): Promise<Finding> {
  return attempt('Sign-on', async () => {
    if (oidc) {
      await lazyDiscovery(oidc)().catch((error: unknown) => {
        throw new Error(`${causeOf(error)}. Check HRM_SSO_ISSUER.`);
      });
      return `${oidc.issuer} describes itself. Sign in once to try the client's id and secret.`;
    }
    if (!cas) return 'By password';
    const path = cas.version === '3' ? '/p3/serviceValidate' : '/serviceValidate';
    const answer = await fetch(cas.url + path, { signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
      (reply) => reply.text(),
      causeOf,
    );
    if (answer.includes('serviceResponse')) return `${cas.url} answers as CAS ${cas.version}`;
    throw new Error(
      `${cas.url}${path} does not answer as CAS does. Check HRM_SSO_CAS_URL and HRM_SSO_CAS_VERSION.`,
    );
  });
}
