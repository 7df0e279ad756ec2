import { and, eq, inArray, isNull, ne, or } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { sendBySmtp, type RecipientOutcome } from '@/hrmserver/platform/mailer/smtp';
import type { Channel, Outcome } from '@/hrmserver/platform/outbox/channel';
import type { Services } from '@/hrmserver/platform/services';
import { StoreFailure } from '@/hrmserver/platform/storage/store-failure';
import type { Text } from '@/lib/common/locale';
import { forgetBounces, markBounced } from '../contacts/unusable';
import { mailboxes } from '../tables';
import { composeMail } from './compose-mail';
import { reportTry } from './report-try';
import { sentMails, sentRecipients, type SentMail } from './tables';

type SentRecipient = typeof sentRecipients.$inferSelect;

export const NO_SMTP: Text = {
  zh: '该邮箱未设置发信服务器（SMTP），无法发送邮件，请联系管理员',
  en: 'This mailbox has no SMTP server, so it cannot send; please contact your administrator',
};

/** `pending` comes first, as it alone brings another try. */
const MOST_PRESSING_FIRST = ['pending', 'uncertain', 'failed'] as const;

export const mailChannel: Channel<{ mailId: number; messageId: string }> = {
  name: 'mail',
  label: { zh: '邮件', en: 'Mail' },

  async deliver(services, { mailId, messageId }, outboxId) {
    const { db, cipher } = services;
    const { mail, smtp } = only(
      await db
        .select({ mail: sentMails, smtp: mailboxes.smtp })
        .from(sentMails)
        .innerJoin(mailboxes, eq(mailboxes.id, sentMails.mailboxId))
        .where(eq(sentMails.id, mailId)),
    );
    if (!smtp) return { status: 'failed', error: NO_SMTP };

    const all = await recipientsOf(db, outboxId);
    const due = await takeDue(db, all);
    if (due.length > 0) {
      const envelope = { from: mail.senderAddress, to: due.map(({ address }) => address) };
      const outcomes = await composeMail(services, mail, all).then(
        (message) => sendBySmtp(cipher, smtp, envelope, { ...message, messageId }),
        (err: unknown): RecipientOutcome[] => {
          if (!(err instanceof StoreFailure)) throw err;
          // Nothing has left, so it can be tried again.
          services.log.error({ err, outboxId }, "A mail's attachments could not be read");
          return due.map(() => ({ status: 'pending', error: err.text }));
        },
      );
      await recordOutcomes(services, mail, due, outcomes);
    }
    return outcomeOfAll(await recipientsOf(db, outboxId));
  },

  afterTry: reportTry,
};

function recipientsOf(db: Db, outboxId: number): Promise<SentRecipient[]> {
  return db
    .select()
    .from(sentRecipients)
    .where(eq(sentRecipients.outboxId, outboxId))
    .orderBy(sentRecipients.id);
}

/** Those who wait. With nobody waiting, a person has retried the whole copy from the outbox. */
async function takeDue(db: Db, all: SentRecipient[]): Promise<SentRecipient[]> {
  const waiting = all.filter(({ verdict }) => verdict === null);
  if (waiting.length > 0) return waiting;
  const unsent = all.filter(({ verdict }) => verdict !== 'sent');
  const ids = unsent.map(({ id }) => id);
  await db.update(sentRecipients).set({ verdict: null }).where(inArray(sentRecipients.id, ids));
  return unsent;
}

function recordOutcomes(
  services: Services,
  mail: SentMail,
  due: SentRecipient[],
  outcomes: RecipientOutcome[],
): Promise<void> {
  // A quick server's bounce can be read before this is written.
  const hasNotBounced = or(isNull(sentRecipients.verdict), ne(sentRecipients.verdict, 'failed'));
  return services.db.transaction(async (tx) => {
    const reached: string[] = [];
    for (const [at, { id, address }] of due.entries()) {
      const outcome = only(outcomes.slice(at, at + 1));
      const error = outcome.status === 'sent' ? null : outcome.error;
      const changed = await tx
        .update(sentRecipients)
        .set({ verdict: outcome.status === 'pending' ? null : outcome.status, error })
        .where(and(eq(sentRecipients.id, id), hasNotBounced))
        .returning({ id: sentRecipients.id });
      if (!error && changed.length > 0) reached.push(address);
      if (error && outcome.isNoSuchAddress) await markBounced(tx, services, mail, address, error);
    }
    await forgetBounces(tx, mail.mailboxId, reached);
  });
}

function outcomeOfAll(recipients: SentRecipient[]): Outcome {
  for (const status of MOST_PRESSING_FIRST) {
    const error = recipients.find(({ verdict }) => (verdict ?? 'pending') === status)?.error;
    if (error) return { status, error };
  }
  return { status: 'sent' };
}
