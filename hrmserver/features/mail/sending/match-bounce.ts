import { and, eq, inArray } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import type { Services } from '@/hrmserver/platform/services';
import { markBounced } from '../contacts/unusable';
import { sentChanged } from '../live';
import type { ReadMail } from '../parsing/parse-mail';
import { readBounce } from './read-bounce';
import { tellWriter } from './report-try';
import { sentMails, sentRecipients } from './tables';

/**
 * Marks the recipients that a newly stored bounce names. It must have come to the mailbox that
 * sent the mail, and quote its Message-ID, which a stranger can't guess.
 */
export async function matchBounce(
  tx: Tx,
  services: Services,
  mailboxId: number,
  received: ReadMail,
  raw: Buffer,
): Promise<void> {
  const bounce = readBounce(received, raw);
  if (!bounce) return;
  const { id, userId, subject } = sentMails;
  const rows = await tx
    .select({ to: sentRecipients, mail: { id, userId, subject, mailboxId: sentMails.mailboxId } })
    .from(sentRecipients)
    .innerJoin(sentMails, eq(sentMails.id, sentRecipients.mailId))
    .where(
      and(inArray(sentRecipients.messageId, bounce.messageIds), eq(sentMails.mailboxId, mailboxId)),
    );
  const failures = bounce.failuresAmong(rows.map(({ to }) => to.address.toLowerCase()));

  for (const { to, mail } of rows) {
    const failure = failures.get(to.address.toLowerCase());
    if (!failure || to.verdict === 'failed') continue;
    const error = { zh: `已被退回：${failure.reason}`, en: `Bounced: ${failure.reason}` };
    await tx
      .update(sentRecipients)
      .set({ verdict: 'failed', error })
      .where(eq(sentRecipients.id, to.id));
    if (failure.isNoSuchAddress) await markBounced(tx, services, mail, to.address, error);
    await tellWriter(tx, services, mail, 'bounced', {
      zh: `${to.address} ${error.zh}`,
      en: `${to.address} ${error.en}`,
    });
    await publish(tx, sentChanged, [mailboxId]);
  }
}
