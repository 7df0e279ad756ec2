import { and, eq, inArray, lte } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { Job } from '@/hrmserver/platform/jobs';
import { releaseBytes } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import { RECEIVED_MAIL } from '../policy';
import { purgedMails, receivedMails } from '../tables';
import { KEPT_FOR } from './delete-mail';

const PURGED_AT_ONCE = 200;

export const purgeDeletedMail: Job = {
  name: 'purge-deleted-mail',
  title: { zh: '清除已删除的邮件', en: 'Purge deleted mail' },
  cron: '20 3 * * *',
  async run({ db, clock, blobs, log, stopping }) {
    while (!stopping.aborted) {
      const freed = await db.transaction((tx) => purgeSome(tx, clock.after(-KEPT_FOR)));
      if (!freed) return;
      // A forward or a draft may share the bytes.
      await releaseBytes({ db, blobs, log }, freed);
    }
  },
};

/** Resolves to the blobs that those messages held, or to nothing when none was due. */
async function purgeSome(tx: Tx, deletedBy: Date): Promise<string[] | undefined> {
  const { id, mailboxId, fingerprint, deletedAt } = receivedMails;
  const due = await tx
    .select({ id, mark: { mailboxId, fingerprint } })
    .from(receivedMails)
    .where(lte(deletedAt, deletedBy))
    .limit(PURGED_AT_ONCE)
    .for('update');
  if (due.length === 0) return undefined;
  const ids = due.map((mail) => mail.id);
  await tx
    .insert(purgedMails)
    .values(due.map(({ mark }) => mark))
    .onConflictDoNothing();
  await tx.delete(receivedMails).where(inArray(id, ids));
  const removed = await tx
    .delete(files)
    .where(and(eq(files.ownerKind, RECEIVED_MAIL), inArray(files.ownerId, ids)))
    .returning({ blob: files.blob });
  return removed.map(({ blob }) => blob);
}
