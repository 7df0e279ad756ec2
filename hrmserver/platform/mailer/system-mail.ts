import { escapeHtml } from '@/lib/common/escape-html';
import { LOCALES, type Text } from '@/lib/common/locale';
import type { Tx } from '../database/database';
import { only } from '../database/queries';
import type { Channel, Outcome } from '../outbox/channel';
import { enqueue } from '../outbox/enqueue';
import type { Services } from '../services';
import { sendBySmtp } from './smtp';
import { findSystemSender, type SystemSender } from './system-sender';

/** It goes in both languages, since the reader's is not known. */
export interface SystemMail {
  to: string;
  subject: Text;
  paragraphs: Text[];
  link?: string;
  /** An iCalendar invitation, or its cancellation. */
  calendar?: { method: string; content: string };
}

export const systemMailChannel: Channel<SystemMail> = {
  name: 'system-mail',
  label: { zh: '系统邮件', en: 'System mail' },
  async deliver(services, mail) {
    const sender = await findSystemSender(services.db);
    if (sender) return sendSystemMail(services, sender, mail);
    const error = { zh: '尚未设置系统发件邮箱', en: 'No system sender is set up' };
    return { status: 'failed', error };
  },
};

/** `key` names the cause: a second mail with the same one is not sent. */
export async function queueSystemMail(
  tx: Tx,
  services: Services,
  { key, ...mail }: SystemMail & { key: string },
): Promise<void> {
  const message = { key, recipient: mail.to, summary: subjectOf(mail), payload: mail };
  await enqueue(tx, services, systemMailChannel, message);
}

export async function sendSystemMail(
  { cipher, clock }: Services,
  sender: SystemSender,
  mail: SystemMail,
): Promise<Outcome> {
  const lines = LOCALES.flatMap((locale) => mail.paragraphs.map((paragraph) => paragraph[locale]));
  const link = escapeHtml(mail.link ?? '');
  const blocks = [...lines.map(escapeHtml), ...(link ? [`<a href="${link}">${link}</a>`] : [])];
  const outcomes = await sendBySmtp(
    cipher,
    sender.smtp,
    { from: sender.address, to: [mail.to] },
    {
      from: { name: sender.name, address: sender.address },
      to: { name: '', address: mail.to },
      subject: subjectOf(mail),
      date: clock.now(),
      // Keeps out-of-office replies from answering it (RFC 3834).
      headers: { 'Auto-Submitted': 'auto-generated' },
      icalEvent: mail.calendar,
      text: [...lines, mail.link ?? ''].join('\n\n'),
      html: blocks.map((block) => `<p>${block}</p>`).join('\n'),
    },
  );
  return only(outcomes);
}

function subjectOf({ subject }: SystemMail): string {
  return `${subject.zh} / ${subject.en}`;
}
