import { and, eq, isNull } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { OutboxRow } from '@/hrmserver/platform/outbox/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { sentChanged } from '../live';
import { sentMails, sentRecipients, type SentMail } from './tables';

/** The writer waits this long to hear how sending went, and it goes on without them after that. */
export const WRITER_PATIENCE_MS = 15_000;

const TITLES = {
  failed: { zh: '邮件未能送达', en: 'A mail was not delivered' },
  uncertain: { zh: '无法确认邮件是否送达', en: 'A mail may not have been delivered' },
  bounced: { zh: '邮件被退回', en: 'A mail bounced' },
};

/** Once for each mail and kind of trouble, however many recipients have it. */
export async function tellWriter(
  tx: Tx,
  services: Services,
  mail: Pick<SentMail, 'id' | 'mailboxId' | 'userId' | 'subject'>,
  trouble: keyof typeof TITLES,
  cause: Text | null,
): Promise<void> {
  await tell(tx, services, [mail.userId], {
    key: `mail-${trouble}:${mail.id}`,
    type: 'error',
    title: TITLES[trouble],
    content: {
      zh: [mail.subject, cause?.zh].filter(Boolean).join('\n'),
      en: [mail.subject, cause?.en].filter(Boolean).join('\n'),
    },
    link: `/sendList/${mail.mailboxId}?id=${mail.id}`,
  });
}

/** Updates the sent list, and tells the writer of a failure that they may not have seen. */
export async function reportTry(tx: Tx, services: Services, row: OutboxRow): Promise<void> {
  const isOfThisCopy = eq(sentRecipients.outboxId, row.id);
  const { id, mailboxId, userId, subject } = sentMails;
  const [mail] = await tx
    .select({ id, mailboxId, userId, subject })
    .from(sentRecipients)
    .innerJoin(sentMails, eq(sentMails.id, sentRecipients.mailId))
    .where(isOfThisCopy)
    .limit(1);
  if (!mail) return;
  await publish(tx, sentChanged, [mail.mailboxId]);
  if (row.status !== 'failed' && row.status !== 'uncertain') return;

  // Nobody is left waiting, or a retry for one recipient would send to these as well.
  await tx
    .update(sentRecipients)
    .set({ verdict: row.status, error: row.error })
    .where(and(isOfThisCopy, isNull(sentRecipients.verdict)));

  const wasWatched = row.createdAt > services.clock.after(-WRITER_PATIENCE_MS);
  if (row.status === 'uncertain' || !wasWatched) {
    await tellWriter(tx, services, mail, row.status, row.error);
  }
}
