import { and, desc, eq, exists, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { isAdministrator } from '@/hrmserver/platform/access/roles';
import type { Db } from '@/hrmserver/platform/database/database';
import { contains, only, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden, notFound } from '@/hrmserver/platform/refusal';
import {
  hostReferences,
  type getExternalMail,
  type listExternalMail,
} from '@/lib/contract/external-mail';
import {
  auditOutsider,
  mailboxes,
  requireMailbox,
  sentMails,
  sentRecipients,
  showSent,
} from '../mail/public';
import { isSendableBy } from './policy';
import { externalMails } from './tables';

type Query = z.output<typeof listExternalMail.request>;

function isAbout(query: Query): SQL | undefined {
  const names = hostReferences.keyof().options.filter((name) => query[name]);
  return and(...names.map((name) => eq(externalMails[name], query[name])));
}

function matchingSent(db: Db, { subject, toPerson, createByName }: Query): SQL | undefined {
  const one = { found: sql`1` };
  const isTo = and(
    eq(sentRecipients.mailId, sentMails.id),
    contains(toPerson, sentRecipients.address),
  );
  const isBy = and(eq(users.id, sentMails.userId), contains(createByName, users.name));
  return and(
    contains(subject, sentMails.subject),
    toPerson ? exists(db.select(one).from(sentRecipients).where(isTo)) : undefined,
    createByName ? exists(db.select(one).from(users).where(isBy)) : undefined,
  );
}

export async function findExternalPage(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listExternalMail.reply>> {
  const { db, user } = caller;
  const isSendable = await isSendableBy(db, user);
  if (!isAdministrator(user) && (await db.$count(mailboxes, isSendable)) === 0) {
    throw forbidden({ zh: '您没有可以发信的邮箱', en: 'You have no mailbox to send from' });
  }
  const where = and(isSendable, isAbout(query), matchingSent(db, query));
  const { html, ...mail } = getTableColumns(sentMails);
  const isItsMail = eq(sentMails.id, externalMails.mailId);
  const isItsMailbox = eq(mailboxes.id, sentMails.mailboxId);
  const rows = db
    .select({ mail, about: externalMails })
    .from(externalMails)
    .innerJoin(sentMails, isItsMail)
    .innerJoin(mailboxes, isItsMailbox)
    .where(where)
    .orderBy(desc(sentMails.createdAt), desc(sentMails.id));
  const total = db
    .select({ count: sql<number>`count(*)::int` })
    .from(externalMails)
    .innerJoin(sentMails, isItsMail)
    .innerJoin(mailboxes, isItsMailbox)
    .where(where)
    .then((found) => only(found).count);
  const page = await readPage(rows, total, { page: query.pageStart, limit: query.pageSize });
  const shown = await showSent(
    caller,
    page.list.map((row) => row.mail),
  );
  return { ...page, list: shown.map((one, index) => ({ ...page.list[index]?.about, ...one })) };
}

export async function findExternalMail(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof getExternalMail.reply>> {
  const [found] = await caller.db
    .select({ mail: sentMails, about: externalMails })
    .from(externalMails)
    .innerJoin(sentMails, eq(sentMails.id, externalMails.mailId))
    .where(eq(externalMails.mailId, id));
  if (!found) throw notFound({ zh: '邮件', en: 'message' });
  const { mail, about } = found;
  await auditOutsider(caller, await requireMailbox(caller, 'send', { id: mail.mailboxId }));
  return { ...about, ...only(await showSent(caller, [mail])), content: mail.html };
}
