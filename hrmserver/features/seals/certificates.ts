import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { eq, isNull, or } from 'drizzle-orm';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { workOnPdf, type Certificate } from '@/hrmserver/platform/pdf/pdf';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { onlyUpload } from '@/hrmserver/platform/storage/files';
import { deleteCertificate, getSealSettings, setCertificate } from '@/lib/contract/seal-register';
import { ENTITY } from './register-routes';
import { certificates } from './tables';

const LARGEST_FILE = 100_000;
const CERTIFICATE = { zh: '证书', en: 'certificate' };

export const certificateActions = {
  set: {
    name: 'sealCertificate.set',
    label: { zh: '设置签名证书', en: 'Set a signing certificate' },
  },
  remove: {
    name: 'sealCertificate.delete',
    label: { zh: '删除签名证书', en: 'Deleted a signing certificate' },
  },
} satisfies Record<string, AuditAction>;

/** The entity's own, or else the company's. One that has run out stops the stamping rather than drop out. */
export async function findCertificate(
  { db, cipher, clock }: Services,
  entityId: number | null,
): Promise<(Certificate & { subject: string }) | undefined> {
  const [found] = await db
    .select()
    .from(certificates)
    .where(or(isNull(certificates.entityId), eq(certificates.entityId, entityId ?? 0)))
    .orderBy(isNull(certificates.entityId));
  if (!found) return undefined;
  if (found.validUntil < clock.now())
    throw refused({
      zh: `签名证书“${found.subject}”已过期，请印章管理员更换或删除`,
      en: `The signing certificate “${found.subject}” has expired; a manager of seals must replace or delete it`,
    });
  const bytes = Buffer.from(cipher.decrypt(found.file), 'base64');
  return { bytes, password: cipher.decrypt(found.password), subject: found.subject };
}

export const certificateRoutes: Route[] = [
  handle(getSealSettings, async ({ db, clock }) => ({
    entities: await db.select().from(legalEntities).orderBy(legalEntities.sort, legalEntities.id),
    certificates: (await db.select().from(certificates).orderBy(certificates.id)).map((row) => ({
      ...row,
      validUntil: clock.format(row.validUntil),
    })),
  })),

  handle(setCertificate, async (caller) => {
    const { db, cipher, clock } = caller;
    const { entityId = null, password } = caller.input;
    const { path, size } = onlyUpload(caller.uploads);
    if (size > LARGEST_FILE)
      throw badValue('file', {
        zh: '证书文件不能超过 100 kB',
        en: 'A certificate file has 100 kB at most',
      });
    if (entityId) await requireRow(db, legalEntities, ENTITY, entityId);
    const bytes = await readFile(path);
    const own = new X509Certificate(
      await workOnPdf('file', 'readCertificate', { bytes, password }),
    );
    const validUntil = new Date(own.validTo);
    if (validUntil < clock.now() || new Date(own.validFrom) > clock.now())
      throw badValue('file', {
        zh: '这张证书不在有效期内',
        en: 'That certificate is not valid today',
      });
    const row = {
      entityId,
      validUntil,
      subject: /^CN=(.*)$/m.exec(own.subject)?.[1]?.replace(/\\(.)/g, '$1') ?? own.subject,
      file: cipher.encrypt(bytes.toString('base64')),
      password: cipher.encrypt(password),
    };
    await db.transaction(async (tx) => {
      await tx
        .insert(certificates)
        .values(row)
        .onConflictDoUpdate({ target: certificates.entityId, set: row });
      await audit(tx, caller, certificateActions.set, { target: row.subject });
    });
  }),

  handle(deleteCertificate, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, subject } = await lockRow(tx, certificates, CERTIFICATE, caller.input);
      await tx.delete(certificates).where(eq(certificates.id, id));
      await audit(tx, caller, certificateActions.remove, { target: subject });
    }),
  ),
];
