import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { domainToASCII } from 'node:url';
import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { deliverNow } from '@/hrmserver/platform/outbox/deliver';
import { enqueue } from '@/hrmserver/platform/outbox/enqueue';
import { notFound, refused } from '@/hrmserver/platform/refusal';
import { attachFiles } from '@/hrmserver/platform/storage/files';
import type { outgoingMail, sendMail } from '@/lib/contract/mail-sending';
import { noteContacts } from '../contacts/address-book';
import { refuseUnusable } from '../contacts/unusable';
import { findMailboxFor, requireMailbox, SENT_MAIL } from '../policy';
import { receivedMails, type Mailbox } from '../tables';
import { sentMails, sentRecipients, type SentMail } from './tables';
import { mailChannel, NO_SMTP } from './deliver-mail';
import { findRecipients } from './find-sent';
import { gatherContent } from './gather-content';
import { answeredIdIn } from './quote';
import { planCopies, type Recipient } from './recipients';
import { WRITER_PATIENCE_MS } from './report-try';

type Form = z.output<typeof outgoingMail>;
type SendResult = z.output<typeof sendMail.reply>;

export const outsiderSendAction: AuditAction = {
  name: 'mail.sendAsAdministrator',
  label: { zh: '以管理员身份从他人邮箱发信', en: "Sent from another's mailbox as administrator" },
};

/** Runs in the transaction that stores a mail, and so once however often it is asked for. */
export type OnStored = (tx: Tx, mail: SentMail) => Promise<void>;

/** For someone who writes from a mailbox of their own. */
export async function writeMail(caller: SignedIn, form: Form): Promise<SendResult> {
  const mailbox = await requireMailbox(caller, 'send', { id: form.emailId });
  return sendFrom(caller, mailbox, form, async (tx) => {
    if (!mailbox.isMember) await audit(tx, caller, outsiderSendAction, { target: mailbox.address });
  });
}

/** Refuses when nobody can get the mail. The caller has checked the right to this mailbox. */
export async function sendFrom(
  caller: SignedIn,
  mailbox: Mailbox,
  form: Form,
  onStored: OnStored,
): Promise<SendResult> {
  const id = await storeAndTry(caller, mailbox, form, onStored);
  const recipients = await findRecipients(caller, [id]);
  if (recipients.some(({ status }) => status !== 'failed')) return { id, recipients };
  await releaseRequestKey(caller, id);
  const cause = only(recipients).error;
  throw refused({ zh: `发送失败。${cause}`, en: `The mail was not sent. ${cause}` });
}

/** Stores the mail with its outbox rows, tries them at once, and resolves to its id. */
async function storeAndTry(
  caller: SignedIn,
  mailbox: Mailbox,
  form: Form,
  onStored: OnStored,
): Promise<number> {
  const { db, user, clock } = caller;
  const copies = planCopies(form.toPerson, form.ccPerson, Number(form.sendFlag) === 0);
  // First, since its own outcome may have marked one of its addresses unusable.
  const repeated = await findRepeated(caller, form);
  if (repeated[0]) return repeated[0].id;
  if (!mailbox.smtp) throw refused(NO_SMTP);
  const addresses = copies.flat().map(({ address }) => address);
  await refuseUnusable(caller, addresses);
  const { html, files } = await gatherContent(caller, form);
  const values = {
    ...(await threadOf(caller, form)),
    mailboxId: mailbox.id,
    userId: user.id,
    requestKey: form.requestKey,
    senderName: oneLine(form.senderName) || mailbox.senderName || mailbox.name,
    senderAddress: mailbox.address,
    subject: oneLine(form.subject),
    html,
    createdAt: clock.now(),
  };

  const queued = await db.transaction(async (tx) => {
    const [mail] = await tx.insert(sentMails).values(values).onConflictDoNothing().returning();
    if (!mail) return undefined;
    await attachFiles(tx, caller, { kind: SENT_MAIL, id: mail.id }, files);
    await onStored(tx, mail);
    await noteContacts(tx, mail, addresses);
    const outboxIds: number[] = [];
    for (const copy of copies) outboxIds.push(await queueCopy(tx, caller, mail, copy));
    return { id: mail.id, outboxIds };
  });
  if (!queued) return only(await findRepeated(caller, form)).id;
  await tryNow(caller, queued.outboxIds);
  return queued.id;
}

async function findRepeated({ db, user }: SignedIn, form: Form): Promise<{ id: number }[]> {
  if (!form.requestKey) return [];
  return db
    .select({ id: sentMails.id })
    .from(sentMails)
    .where(and(eq(sentMails.userId, user.id), eq(sentMails.requestKey, form.requestKey)));
}

/** Resolves when the tries have ended, or the writer has waited long enough. */
export async function tryNow(caller: SignedIn, outboxIds: number[]): Promise<void> {
  const delivery = deliverNow(caller, outboxIds).catch((err: unknown) =>
    caller.log.error({ err }, 'A mail was left to the outbox'),
  );
  await Promise.race([delivery, delay(WRITER_PATIENCE_MS, undefined, { ref: false })]);
}

/** Lets the writer correct a mail that reached nobody and send it again under the same key. */
async function releaseRequestKey({ db }: SignedIn, id: number): Promise<void> {
  await db.update(sentMails).set({ requestKey: null }).where(eq(sentMails.id, id));
}

function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ').trim();
}

async function threadOf(
  { db, user }: SignedIn,
  form: Form,
): Promise<Pick<SentMail, 'answersId' | 'ancestors'>> {
  const id = form.replyToId ?? answeredIdIn(form.content);
  const [original] = id
    ? await db.select().from(receivedMails).where(eq(receivedMails.id, id))
    : [];
  if (original && (await findMailboxFor(db, user, 'read', { id: original.mailboxId }))) {
    const ancestors = [...original.ancestors, original.messageId].filter(Boolean);
    return { answersId: original.id, ancestors: original.messageId ? ancestors : [] };
  }
  if (form.replyToId) throw notFound({ zh: '要回复的邮件', en: 'message being answered' });
  return { answersId: null, ancestors: [] };
}

async function queueCopy(
  tx: Tx,
  caller: SignedIn,
  mail: SentMail,
  copy: Recipient[],
): Promise<number> {
  // Fixed now, so that every try carries the same one.
  const domain = domainToASCII(mail.senderAddress.split('@')[1] ?? '');
  const messageId = `<${randomUUID()}@${domain || 'hrm.invalid'}>`;
  const outboxId = await enqueue(tx, caller, mailChannel, {
    key: `mail:${messageId}`,
    recipient: copy.map(({ address }) => address).join('; '),
    summary: mail.subject,
    payload: { mailId: mail.id, messageId },
    deliveredByCaller: true,
  });
  if (outboxId === undefined) throw new Error('A new Message-ID was already in the outbox');
  await tx
    .insert(sentRecipients)
    .values(copy.map((to) => ({ ...to, mailId: mail.id, outboxId, messageId })));
  return outboxId;
}
