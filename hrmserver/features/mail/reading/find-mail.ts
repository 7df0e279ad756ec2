import { and, eq, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import { pagesOf, preparedOnce } from '@/hrmserver/platform/database/prepared';
import { mapPage, ordered, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { notFound } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { fileUrl, findFilesOf } from '@/hrmserver/platform/storage/files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { URL_SEPARATOR, type listReceivedMail, type receivedMailRow } from '@/lib/contract/mail';
import { readOrder } from '../order-by';
import { findMailboxFor, RECEIVED_MAIL, requireMailbox, type OpenMailbox } from '../policy';
import {
  inboxCounts,
  receivedBodies,
  receivedMails,
  type Correspondent,
  type ReceivedMail,
} from '../tables';
import { findAnswerers } from './answers';
import { hasReadState, isKept, matching } from './filters';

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
  const filters = matching(caller, [mailbox.id], query);
  const where = and(
    eq(receivedMails.mailboxId, mailbox.id),
    isKept,
    filters,
    hasReadState(query.isRead),
  );
  const order = readOrder(query.orderBy, 'send_time');
  const isPlain = !filters && query.isRead === undefined && order === 'desc';
  const rows = isPlain
    ? pagesOf(newestOf(db), { mailboxId: mailbox.id })
    : db
        .select()
        .from(receivedMails)
        .where(where)
        .orderBy(...ordered(order, receivedMails.sentAt, receivedMails.id));
  const total = filters
    ? db.$count(receivedMails, where)
    : countInbox(db, mailbox.id, query.isRead);
  const page = await readPage(rows, total, { page: query.pageStart, limit: query.pageSize });
  return mapPage(page, await prepareRows(caller, page.list));
}

/** The inbox as it first opens, which is the commonest list of all. */
const newestOf = preparedOnce((db) =>
  db
    .select()
    .from(receivedMails)
    .where(and(eq(receivedMails.mailboxId, sql.placeholder('mailboxId')), isKept))
    .orderBy(...ordered('desc', receivedMails.sentAt, receivedMails.id))
    .limit(sql.placeholder('limit'))
    .offset(sql.placeholder('offset'))
    .prepare('newest_mail_of'),
);

const countsOf = preparedOnce((db) =>
  db
    .select()
    .from(inboxCounts)
    .where(eq(inboxCounts.mailboxId, sql.placeholder('mailboxId')))
    .prepare('inbox_counts_of'),
);

/** Takes the same time however large the inbox is. */
export async function countInbox(
  db: Db,
  mailboxId: number,
  isRead?: Query['isRead'],
): Promise<number> {
  const [counts] = await countsOf(db).execute({ mailboxId });
  const { total, unread } = counts ?? { total: 0, unread: 0 };
  if (isRead === undefined) return total;
  return Number(isRead) === 1 ? total - unread : unread;
}

/** Reads what a list shows besides these messages' own rows, and gives the function that shows one. */
export async function prepareRows(
  services: Services,
  mails: ReceivedMail[],
): Promise<(mail: ReceivedMail) => z.output<typeof receivedMailRow>> {
  const ids = mails.map((mail) => mail.id);
  const [attachments, answerers] = await Promise.all([
    findFilesOf(services.db, RECEIVED_MAIL, ids, 'attachment'),
    findAnswerers(services.db, ids),
  ]);
  return (mail) => ({
    ...showMail(services, mail, attachments.get(mail.id) ?? []),
    answeredBy: answerers(mail.id),
  });
}

/** Who may read the files of a message. Those of a deleted one are closed to all. */
export async function mayReadMail(db: Db, user: User, id: number): Promise<boolean> {
  const [mailbox] = await db
    .select({ id: receivedMails.mailboxId })
    .from(receivedMails)
    .where(and(eq(receivedMails.id, id), isKept));
  return mailbox !== undefined && (await findMailboxFor(db, user, 'read', mailbox)) !== undefined;
}

const mailById = preparedOnce((db) =>
  db
    .select({ mail: receivedMails, html: receivedBodies.html })
    .from(receivedMails)
    .innerJoin(receivedBodies, eq(receivedBodies.mailId, receivedMails.id))
    .where(
      and(
        eq(receivedMails.id, sql.placeholder('id')),
        eq(receivedMails.mailboxId, sql.placeholder('mailboxId')),
        isKept,
      ),
    )
    .prepare('received_mail_by_id'),
);

/** A message of a mailbox that the caller may read. */
export async function requireMail(
  caller: SignedIn,
  { id, tableName }: { id: number; tableName: string },
): Promise<WholeMail> {
  const { db } = caller;
  const mailbox = await requireMailbox(caller, 'read', { key: tableName });
  const [found] = await mailById(db).execute({ id, mailboxId: mailbox.id });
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
