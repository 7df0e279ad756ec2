import { and, eq, exists, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import {
  contains,
  mapPage,
  ordered,
  readPage,
  within,
} from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { notFound } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { URL_SEPARATOR, type listReceivedMail, type receivedMailRow } from '@/lib/contract/mail';
import { readOrder } from '../order-by';
import { RECEIVED_MAIL, requireMailbox, type OpenMailbox } from '../policy';
import { receivedBodies, receivedMails, type Correspondent, type ReceivedMail } from '../tables';

type Query = z.output<typeof listReceivedMail.request>;

export interface WholeMail extends ReceivedMail {
  html: string;
  attachments: StoredFile[];
  mailbox: OpenMailbox;
}

export const outsiderReadAction: AuditAction = {
  name: 'mail.readAsAdministrator',
  label: { zh: '以管理员身份查看他人邮箱', en: "Read another's mailbox as administrator" },
};

export async function auditOutsider(caller: SignedIn, mailbox: OpenMailbox): Promise<void> {
  if (mailbox.isMember) return;
  await audit(caller.db, caller, outsiderReadAction, { target: mailbox.address });
}

export async function findInboxPage(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listReceivedMail.reply>> {
  const { db } = caller;
  const mailbox = await requireMailbox(caller, 'read', { key: query.tableName });
  await auditOutsider(caller, mailbox);
  const where = and(eq(receivedMails.mailboxId, mailbox.id), matching(caller, query));
  const order = readOrder(query.orderBy, 'send_time');
  const rows = db
    .select()
    .from(receivedMails)
    .where(where)
    .orderBy(...ordered(order, receivedMails.sentAt, receivedMails.id));
  const paging = { page: query.pageStart, limit: query.pageSize };
  const page = await readPage(rows, db.$count(receivedMails, where), paging);

  const ids = page.list.map((mail) => mail.id);
  const attachments = await findFilesOf(db, RECEIVED_MAIL, ids, 'attachment');
  return mapPage(page, (mail) => showMail(caller, mail, attachments.get(mail.id) ?? []));
}

function matching({ db, clock }: Services, query: Query): SQL | undefined {
  const { fromName, fromAddress, subject, attachmentNames } = receivedMails;
  const code = query.sqlContent?.replace(/\s/g, '');

  return and(
    contains(query.fromUserName, fromName),
    contains(query.fromUserAddr, fromAddress),
    contains(query.attachment, attachmentNames),
    ...(query.subjectList ?? []).map((keyword) => contains(keyword, subject)),
    ...(query.fullSearch?.match(/\S+/g) ?? []).map((word) => mentions(db, word)),
    code
      ? or(
          contains(code, sql`replace(${subject}, ' ', '')`),
          inBody(db, contains(code, sql`replace(${receivedBodies.text}, ' ', '')`)),
        )
      : undefined,
    within(receivedMails.sentAt, query, clock),
    query.isRead === undefined ? undefined : eq(receivedMails.isRead, Number(query.isRead) === 1),
  );
}

/** The word is in the sender, the subject, the text or an attachment's name. */
export function mentions(db: Db, word: string): SQL | undefined {
  const { fromName, fromAddress, subject, attachmentNames } = receivedMails;
  return or(
    contains(word, fromName, fromAddress, subject, attachmentNames),
    inBody(db, contains(word, receivedBodies.text)),
  );
}

function inBody(db: Db, condition: SQL | undefined): SQL {
  return exists(
    db
      .select({ found: sql`1` })
      .from(receivedBodies)
      .where(and(eq(receivedBodies.mailId, receivedMails.id), condition)),
  );
}

/** A message of a mailbox that the caller may read. */
export async function requireMail(
  caller: SignedIn,
  { id, tableName }: { id: number; tableName: string },
): Promise<WholeMail> {
  const { db } = caller;
  const mailbox = await requireMailbox(caller, 'read', { key: tableName });
  const [found] = await db
    .select({ mail: receivedMails, html: receivedBodies.html })
    .from(receivedMails)
    .innerJoin(receivedBodies, eq(receivedBodies.mailId, receivedMails.id))
    .where(and(eq(receivedMails.id, id), eq(receivedMails.mailboxId, mailbox.id)));
  if (!found) throw notFound({ zh: '邮件', en: 'message' });
  await auditOutsider(caller, mailbox);
  const attachments = (await findFilesOf(db, RECEIVED_MAIL, [id], 'attachment')).get(id) ?? [];
  return { ...found.mail, html: found.html, attachments, mailbox };
}

export function showMail(
  { clock }: Services,
  mail: ReceivedMail,
  attachments: StoredFile[],
): z.output<typeof receivedMailRow> {
  return {
    id: mail.id,
    fromUserName: mail.fromName,
    fromUserAddr: mail.fromAddress,
    subject: mail.subject,
    sendTime: clock.format(mail.sentAt),
    isRead: mail.isRead ? 1 : 0,
    toPerson: joinAddresses(mail.to),
    ccPerson: joinAddresses(mail.cc),
    attachment: joinUrls(attachments),
    preview: mail.preview,
  };
}

export function joinAddresses(people: Pick<Correspondent, 'address'>[]): string {
  return people.flatMap(({ address }) => address || []).join(';');
}

export function joinUrls(files: StoredFile[]): string {
  return files.map(fileUrl).join(URL_SEPARATOR);
}
