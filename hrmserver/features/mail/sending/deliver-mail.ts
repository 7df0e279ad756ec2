import { buffer } from 'node:stream/consumers';
import { eq } from 'drizzle-orm';
import type { SendMailOptions } from 'nodemailer';
import { only } from '@/hrmserver/platform/database/queries';
import { sendBySmtp } from '@/hrmserver/platform/mailer/smtp';
import type { Channel, Outcome } from '@/hrmserver/platform/outbox/channel';
import type { Services } from '@/hrmserver/platform/services';
import { findFilesOf, keyInUrl } from '@/hrmserver/platform/storage/files';
import type { Text } from '@/lib/common/locale';
import { plainAlternative } from '../parsing/html-text';
import { sanitise } from '../parsing/sanitise';
import { SENT_MAIL } from '../policy';
import { mailboxes } from '../tables';
import { sentMails, sentRecipients, type SentMail } from './tables';
import type { Recipient } from './recipients';
import { reportTry } from './report-try';

export const NO_SMTP: Text = {
  zh: '该邮箱未设置发信服务器（SMTP），无法发送邮件，请联系管理员',
  en: 'This mailbox has no SMTP server, so it cannot send; please contact your administrator',
};

const EMBEDDED_PICTURE = /(?<=<img [^>]*src=")data:(image\/\w+);base64,([^"]*)/g;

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

    const isOfThisCopy = eq(sentRecipients.outboxId, outboxId);
    const all = await db
      .select()
      .from(sentRecipients)
      .where(isOfThisCopy)
      .orderBy(sentRecipients.id);
    // Those refused for good are tried again only by a person's retry, once nobody else is waiting.
    const waiting = all.filter(({ verdict }) => verdict === null);
    const due = waiting.length > 0 ? waiting : all.filter(({ verdict }) => verdict === 'failed');
    if (due.length === 0) return { status: 'sent' };

    const envelope = { from: mail.senderAddress, to: due.map(({ address }) => address) };
    const message = { ...(await compose(services, mail, all)), messageId };
    const outcomes = await sendBySmtp(cipher, smtp, envelope, message);
    for (const [at, recipient] of due.entries()) {
      await db
        .update(sentRecipients)
        .set(verdictOf(outcomes[at]))
        .where(eq(sentRecipients.id, recipient.id));
    }

    const earlier = all.flatMap(({ verdict, error }): Outcome[] =>
      waiting.length > 0 && verdict === 'failed' && error ? [{ status: 'failed', error }] : [],
    );
    return mostPressing([...outcomes, ...earlier]);
  },

  afterTry: reportTry,
};

function verdictOf(outcome?: Outcome): { verdict: 'sent' | 'failed' | null; error: Text | null } {
  if (outcome?.status === 'sent') return { verdict: 'sent', error: null };
  return { verdict: outcome?.status === 'failed' ? 'failed' : null, error: outcome?.error ?? null };
}

function mostPressing(outcomes: Outcome[]): Outcome {
  for (const wanted of ['uncertain', 'pending', 'failed']) {
    const found = outcomes.find(({ status }) => status === wanted);
    if (found) return found;
  }
  return { status: 'sent' };
}

/** Pictures go as parts of the mail: the reader cannot reach this app, and many block `data:`. */
async function compose(
  { db, blobs }: Services,
  mail: SentMail,
  recipients: Recipient[],
): Promise<SendMailOptions> {
  const attachments: NonNullable<SendMailOptions['attachments']> = [];
  for (const purpose of ['attachment', 'inline'] as const) {
    for (const file of (await findFilesOf(db, SENT_MAIL, [mail.id], purpose)).get(mail.id) ?? []) {
      attachments.push({
        filename: file.name,
        contentType: file.mediaType.startsWith('multipart/') ? undefined : file.mediaType,
        contentDisposition: purpose,
        content: await buffer(await blobs.read(file.blob)),
        cid: purpose === 'inline' ? `${file.key.slice(0, 12)}@hrm` : undefined,
      });
    }
  }
  const html = sanitise(mail.html, {
    keepStyleSheets: false,
    resolvePicture: (address) => `cid:${keyInUrl(address)?.slice(0, 12)}@hrm`,
  }).replace(EMBEDDED_PICTURE, (_, contentType: string, base64: string) => {
    const cid = `pasted-${attachments.length}@hrm`;
    attachments.push({ cid, contentType, content: Buffer.from(base64, 'base64') });
    return `cid:${cid}`;
  });

  const those = (kind: Recipient['kind']): { name: string; address: string }[] =>
    recipients.filter((to) => to.kind === kind).map(({ address }) => ({ name: '', address }));
  return {
    from: { name: mail.senderName, address: mail.senderAddress },
    to: those('to'),
    cc: those('cc'),
    subject: mail.subject,
    date: mail.createdAt,
    inReplyTo: mail.ancestors.at(-1),
    references: mail.ancestors,
    html,
    text: plainAlternative(html),
    attachments,
  };
}
