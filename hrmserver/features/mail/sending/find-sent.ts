import { and, eq, exists, getTableColumns, inArray, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import { contains, ordered, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import { groupBy } from '@/lib/common/group-by';
import type { listSentMail, recipientStatus, sentMail } from '@/lib/contract/mail-sending';
import type { DeliveryStatus } from '@/lib/contract/outbox';
import { readOrder } from '../order-by';
import { requireMailbox, SENT_MAIL } from '../policy';
import { auditOutsider, joinAddresses, joinUrls } from '../reading/find-mail';
import { sentMails, sentRecipients, type SentMail } from './tables';

type RecipientState = z.output<typeof recipientStatus> & {
  mailId: number;
  outboxId: number;
  kind: 'to' | 'cc';
};
type Shown = Omit<z.output<typeof sentMail>, 'content'>;

const MOST_PRESSING_FIRST: DeliveryStatus[] = ['uncertain', 'failed', 'pending', 'sending'];

type SentFilters = Pick<
  z.output<typeof listSentMail.request>,
  'subject' | 'toPerson' | 'createByName' | 'undelivered'
>;

export function matchingSent(db: Db, query: SentFilters): SQL | undefined {
  const one = { found: sql`1` };
  const isTo = and(
    eq(sentRecipients.mailId, sentMails.id),
    contains(query.toPerson, sentRecipients.address),
  );
  const isUnsent = and(
    eq(sentRecipients.mailId, sentMails.id),
    sql`${sentRecipients.verdict} is distinct from 'sent'`,
  );
  const isBy = and(eq(users.id, sentMails.userId), contains(query.createByName, users.name));
  return and(
    contains(query.subject, sentMails.subject),
    query.undelivered ? exists(db.select(one).from(sentRecipients).where(isUnsent)) : undefined,
    query.toPerson ? exists(db.select(one).from(sentRecipients).where(isTo)) : undefined,
    query.createByName ? exists(db.select(one).from(users).where(isBy)) : undefined,
  );
}

export async function findSentPage(
  caller: SignedIn,
  query: z.output<typeof listSentMail.request>,
): Promise<z.output<typeof listSentMail.reply>> {
  const { db } = caller;
  const mailbox = await requireMailbox(caller, 'send', { id: query.emailId });
  await auditOutsider(caller, mailbox);
  const where = and(eq(sentMails.mailboxId, mailbox.id), matchingSent(db, query));

  const { html, ...columns } = getTableColumns(sentMails);
  const order = readOrder(query.orderBy, 'create_date');
  const rows = db
    .select(columns)
    .from(sentMails)
    .where(where)
    .orderBy(...ordered(order, sentMails.createdAt, sentMails.id));
  const paging = { page: query.pageStart, limit: query.pageSize };
  const page = await readPage(rows, db.$count(sentMails, where), paging);
  return { ...page, list: await showSent(caller, page.list) };
}

/** A sent mail of a mailbox that the caller may send from. */
export async function requireSent(caller: SignedIn, id: number): Promise<SentMail> {
  const [mail] = await caller.db.select().from(sentMails).where(eq(sentMails.id, id));
  if (!mail) throw notFound({ zh: '邮件', en: 'message' });
  await auditOutsider(caller, await requireMailbox(caller, 'send', { id: mail.mailboxId }));
  return mail;
}

export async function showSent(
  caller: SignedIn,
  mails: Omit<SentMail, 'html'>[],
): Promise<Shown[]> {
  const { db, clock } = caller;
  const ids = mails.map((mail) => mail.id);
  const recipientsOf = groupBy(await findRecipients(caller, ids), (to) => to.mailId);
  const filesOf = await findFilesOf(db, SENT_MAIL, ids, 'attachment');
  const writerIds = mails.map((mail) => mail.userId);
  const writers = await db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(inArray(users.id, writerIds));

  return mails.map((mail) => {
    const recipients = recipientsOf.get(mail.id) ?? [];
    const attachments = filesOf.get(mail.id) ?? [];
    const statuses = recipients.map(({ status }) => status);
    return {
      ...mail,
      toPerson: joinAddresses(recipients.filter(({ kind }) => kind === 'to')),
      ccPerson: joinAddresses(recipients.filter(({ kind }) => kind === 'cc')),
      createByName: writers.find(({ id }) => id === mail.userId)?.name ?? '',
      createDate: clock.format(mail.createdAt),
      emailAdress: mail.senderAddress,
      attachments: joinUrls(attachments),
      attachmentList: attachments.map(describeFile),
      status: MOST_PRESSING_FIRST.find((status) => statuses.includes(status)) ?? 'sent',
      recipients,
      sendFlag: new Set(recipients.map(({ outboxId }) => outboxId)).size > 1 ? 0 : 1,
      replyToId: mail.answersId ?? undefined,
    };
  });
}

export async function findRecipients(
  { db, locale }: SignedIn,
  mailIds: number[],
): Promise<RecipientState[]> {
  const rows = await db
    .select({ to: sentRecipients, status: outbox.status, error: outbox.error })
    .from(sentRecipients)
    .innerJoin(outbox, eq(outbox.id, sentRecipients.outboxId))
    .where(inArray(sentRecipients.mailId, mailIds))
    .orderBy(sentRecipients.id);
  return rows.map(({ to, status, error }) => ({
    ...to,
    status: to.verdict ?? status,
    error: to.verdict === 'sent' ? '' : ((to.error ?? error)?.[locale] ?? ''),
  }));
}
