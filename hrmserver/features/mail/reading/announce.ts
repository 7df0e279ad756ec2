import { eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { membersOf } from '../live';
import { mailboxes, type ReceivedMail } from '../tables';

export function announcementKey(mailId: number): string {
  return `new-mail:${mailId}`;
}

export function linkToInbox(mailboxKey: string): string {
  return `/receive/${encodeURIComponent(mailboxKey)}`;
}

export function linkToMail(mailboxKey: string, mailId: number): string {
  return `${linkToInbox(mailboxKey)}?id=${mailId}`;
}

/** Tells the mailbox's readers. It stops being news for all of them when one opens the mail. */
export async function announceMail(tx: Tx, services: Services, mail: ReceivedMail): Promise<void> {
  const mailbox = only(await tx.select().from(mailboxes).where(eq(mailboxes.id, mail.mailboxId)));
  const sender = mail.fromName || mail.fromAddress;
  const line = (separator: string): string =>
    [sender, mail.subject].filter(Boolean).join(separator);
  await tell(tx, services, await membersOf(tx, [mailbox.id]), {
    key: announcementKey(mail.id),
    type: 'window',
    title: { zh: `新邮件 · ${mailbox.name}`, en: `New mail · ${mailbox.name}` },
    content: { zh: line('：'), en: line(': ') },
    link: linkToMail(mailbox.key, mail.id),
  });
}
