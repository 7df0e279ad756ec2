import { and, eq, inArray } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import { discardFiles } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import { SENT_MAIL } from '../policy';
import { sentMails, sentRecipients } from './tables';

/** With their files and their rows in the outbox. Follow it with `removeDiscarded`, after the commit. */
export async function eraseSent(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const copies = await tx
    .delete(sentRecipients)
    .where(inArray(sentRecipients.mailId, ids))
    .returning();
  await tx.delete(outbox).where(
    inArray(
      outbox.id,
      copies.map(({ outboxId }) => outboxId),
    ),
  );
  await discardFiles(tx, and(eq(files.ownerKind, SENT_MAIL), inArray(files.ownerId, ids)));
  await tx.delete(sentMails).where(inArray(sentMails.id, ids));
}
