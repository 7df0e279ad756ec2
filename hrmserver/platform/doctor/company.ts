import { desc, gt } from 'drizzle-orm';
import type { Finding } from '@/lib/common/server-process';
import { checkSmtp } from '../mailer/smtp';
import { findSystemSender } from '../mailer/system-sender';
import { countUnsent } from '../outbox/count';
import { jobStates } from '../status/tables';
import { isKept } from '../storage/discard';
import { files } from '../storage/tables';
import { attempt, ofMailAccount, type Patient } from './finding';

const FILES_SAMPLED = 20;

async function examineSender({ db, cipher }: Patient): Promise<Finding> {
  const [subject, sender] = ['System mail', await findSystemSender(db)];
  if (sender) return ofMailAccount(subject, 'System sender', await checkSmtp(cipher, sender.smtp));
  return {
    verdict: 'warn',
    subject,
    note: 'There is no sender, so no link or notice is mailed. Set one under System sender.',
  };
}

async function examineFiles({ db, blobs }: Patient): Promise<Finding[]> {
  const newest = await db
    .select({ blob: files.blob })
    .from(files)
    .where(isKept)
    .orderBy(desc(files.id))
    .limit(FILES_SAMPLED);
  if (!blobs || newest.length === 0) return [];
  const finding = await attempt('Stored files', async () => {
    const sizes = await Promise.all(newest.map(({ blob }) => blobs.sizeOf(blob)));
    const lost = sizes.filter((size) => size === undefined).length;
    if (lost === 0) return `The newest ${newest.length} are there`;
    throw new Error(
      `${blobs.place} lacks ${lost} of the newest ${newest.length}. Check HRM_DATA_DIR and HRM_S3_URL, or restore a backup.`,
    );
  });
  return [finding];
}

export async function examineCompany(patient: Patient): Promise<Finding[]> {
  const { db } = patient;
  const findings = [...(await examineFiles(patient)), await examineSender(patient)];
  const { failed, uncertain } = await countUnsent(db);
  if (failed + uncertain > 0) {
    const note = `${failed} failed, and ${uncertain} may not have arrived. See to them under Outbox.`;
    findings.push({ verdict: 'warn', subject: 'Messages', note });
  }
  for (const { name, error } of await db.select().from(jobStates).where(gt(jobStates.failures, 0)))
    findings.push({
      verdict: 'FAIL',
      subject: `Job ${name}`,
      note: `${error} Once that is mended, run it under Status.`,
    });
  return findings;
}
