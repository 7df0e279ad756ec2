import { and, eq, inArray } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { publish } from '@/hrmserver/platform/events';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { requeue, retriedAction } from '@/hrmserver/platform/outbox/enqueue';
import { refused } from '@/hrmserver/platform/refusal';
import { groupBy } from '@/lib/common/group-by';
import { sentChanged } from '../live';
import { mailChannel } from './deliver-mail';
import { sentRecipients, type SentMail } from './tables';
import { tryNow } from './write-mail';

/**
 * Sends a mail again to one recipient who has not had it. Without an address it goes to all who
 * are known not to have it: one who may have it is only ever retried by name.
 */
export async function retryMail(caller: SignedIn, mail: SentMail, address?: string): Promise<void> {
  const outboxIds = await caller.db.transaction(async (tx) => {
    const all = await tx.select().from(sentRecipients).where(eq(sentRecipients.mailId, mail.id));
    const chosen = all.filter((to) =>
      address
        ? to.address.toLowerCase() === address.toLowerCase() && to.verdict !== 'sent'
        : to.verdict === 'failed' || to.verdict === null,
    );
    const queued: number[] = [];
    for (const [outboxId, copy] of groupBy(chosen, (to) => to.outboxId)) {
      const payload = { mailId: mail.id, messageId: copy[0]?.messageId ?? '' };
      if (!(await requeue(tx, caller, mailChannel, outboxId, payload))) continue;
      // Asked again, so that a retry which has ended since they were read is not repeated.
      const isStillUnsent = inArray(sentRecipients.verdict, ['failed', 'uncertain']);
      const ids = copy.map(({ id }) => id);
      await tx
        .update(sentRecipients)
        .set({ verdict: null, error: null })
        .where(and(inArray(sentRecipients.id, ids), isStillUnsent));
      queued.push(outboxId);
    }
    if (queued.length === 0) {
      throw refused({
        zh: '没有可重试的收件人：邮件已发出或正在发送',
        en: 'There is nobody to retry: the mail has been sent, or is being sent',
      });
    }
    const target = `${address ?? mail.senderAddress}: ${mail.subject}`;
    await audit(tx, caller, retriedAction, { target });
    await publish(tx, sentChanged, [mail.mailboxId]);
    return queued;
  });
  await tryNow(caller, outboxIds);
}
