import { eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { OutboxRow } from '@/hrmserver/platform/outbox/tables';
import type { Services } from '@/hrmserver/platform/services';
import { sentChanged } from '../live';
import { sentMails, sentRecipients } from './tables';

/** The writer waits this long to hear how sending went, and it goes on without them after that. */
export const WRITER_PATIENCE_MS = 15_000;

const TITLES = {
  failed: { zh: '邮件未能送达', en: 'A mail was not delivered' },
  uncertain: { zh: '无法确认邮件是否送达', en: 'A mail may not have been delivered' },
};

/** Updates the sent list, and tells the writer of a failure that came after they had moved on. */
export async function reportTry(tx: Tx, services: Services, row: OutboxRow): Promise<void> {
  const [mail] = await tx
    .select({ id: sentMails.id, mailboxId: sentMails.mailboxId, userId: sentMails.userId })
    .from(sentRecipients)
    .innerJoin(sentMails, eq(sentMails.id, sentRecipients.mailId))
    .where(eq(sentRecipients.outboxId, row.id))
    .limit(1);
  if (!mail) return;
  await publish(tx, sentChanged, [mail.mailboxId]);

  const wasWatched = row.createdAt > services.clock.after(-WRITER_PATIENCE_MS);
  if (wasWatched || (row.status !== 'failed' && row.status !== 'uncertain')) return;
  await tell(tx, services, [mail.userId], {
    key: `mail-${row.status}:${mail.id}`,
    type: 'error',
    title: TITLES[row.status],
    content: {
      zh: [row.summary, row.error?.zh].filter(Boolean).join('\n'),
      en: [row.summary, row.error?.en].filter(Boolean).join('\n'),
    },
    link: `/sendList/${mail.mailboxId}?id=${mail.id}`,
  });
}
