import { eq } from 'drizzle-orm';
import MailComposer from 'nodemailer/lib/mail-composer';
import { DEMO_DOMAIN } from '@/hrmserver/demo/people';
import { DAY, MINUTE } from '@/hrmserver/platform/clock';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { Services } from '@/hrmserver/platform/services';
import { storeMail } from '../reading/store-mail';
import { mailboxes, receivedMails, type Mailbox } from '../tables';
import { sentMails, sentRecipients } from '../sending/tables';
import { demoLetters, type Letter } from './letters';

const WORKING_DAY_MINUTES = 9 * 60;

const messageIdOf = (at: number): string => `<demo-${at}@${DEMO_DOMAIN}>`;

export async function fillMailboxes(services: Services): Promise<void> {
  const { db, clock } = services;
  const people = await db.select().from(users);
  const boxes = await db.select().from(mailboxes);
  const day = (offset: number): string => {
    const [, month, date] = clock
      .format(clock.after(offset * DAY))
      .split(/[- ]/)
      .map(Number);
    return `${month}月${date}日`;
  };

  for (const [at, letter] of demoLetters(day).entries()) {
    const colleague = people.find(({ loginName }) => loginName === letter.from);
    const from = colleague ? { name: colleague.name, address: colleague.email } : letter.from;
    const date = timeOf(services, letter, at);
    const addressed = boxes.filter(({ key }) => letter.to.includes(key));
    const messageId = messageIdOf(at);
    const raw = await new MailComposer({
      from,
      to: addressed.map(({ address }) => address),
      cc: people.flatMap(({ loginName, email }) => (letter.cc?.includes(loginName) ? email : [])),
      inReplyTo: letter.follows && messageIdOf(at - 1),
      subject: letter.subject,
      html: letter.html,
      attachments: letter.files,
      date,
      messageId,
      // The same bytes every time, so that a start which was cut short doubles nothing.
      baseBoundary: 'demo',
      boundaryPrefix: '--demo',
    })
      .compile()
      .build();

    for (const mailbox of addressed) {
      const isRead = letter.daysAgo > 1;
      const { id, isNew } = await storeMail(services, mailbox.id, { raw, isRead });
      if (letter.isDeleted) {
        await db
          .update(receivedMails)
          .set({ deletedAt: clock.after(-DAY) })
          .where(eq(receivedMails.id, id));
      }
      if (!isNew || !letter.answer) continue;
      const to = colleague?.email ?? /<(.*)>/.exec(letter.from)?.[1] ?? '';
      await recordAnswer(
        services,
        mailbox,
        { ...letter.answer, to },
        { id, messageId, date, letter },
      );
    }
  }
}

/** Today's came in the last few hours, and earlier days' during working hours. */
function timeOf({ clock }: Services, { daysAgo }: Letter, at: number): Date {
  const scatter = (at * 137 + 23) % WORKING_DAY_MINUTES;
  if (daysAgo === 0) return clock.after(-(12 + (scatter % 170)) * MINUTE - at * 7000);
  const morning = clock.startOf(
    `${clock.format(clock.after(-daysAgo * DAY)).slice(0, 10)} 09:00:00`,
  );
  return new Date(morning.getTime() + scatter * MINUTE + at * 7000);
}

async function recordAnswer(
  { db }: Services,
  mailbox: Mailbox,
  answer: { by: string; html: string; to: string },
  original: { id: number; messageId: string; date: Date; letter: Letter },
): Promise<void> {
  const writer = only(await db.select().from(users).where(eq(users.loginName, answer.by)));
  const createdAt = new Date(original.date.getTime() + 47 * MINUTE);
  const subject = original.letter.subject.replace(/^(Re: )?/, 'Re: ');
  await db.transaction(async (tx) => {
    const values = {
      mailboxId: mailbox.id,
      userId: writer.id,
      senderName: mailbox.senderName,
      senderAddress: mailbox.address,
      subject,
      html: answer.html,
      answersId: original.id,
      ancestors: [original.messageId],
      createdAt,
    };
    const mail = only(await tx.insert(sentMails).values(values).returning());
    const delivered = {
      key: `demo:${mail.id}`,
      channel: 'mail',
      recipient: answer.to,
      summary: subject,
      status: 'sent' as const,
      attempts: 1,
      dueAt: createdAt,
      createdAt,
      sentAt: createdAt,
    };
    const { id: outboxId } = only(await tx.insert(outbox).values(delivered).returning());
    await tx
      .insert(sentRecipients)
      .values({ mailId: mail.id, outboxId, address: answer.to, kind: 'to', verdict: 'sent' });
  });
}
