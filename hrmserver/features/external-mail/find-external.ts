import { and, desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { isAdministrator } from '@/hrmserver/platform/access/roles';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden, notFound } from '@/hrmserver/platform/refusal';
import {
  hostReferences,
  type getExternalMail,
  type listExternalMail,
} from '@/lib/contract/external-mail';
import { mailboxes, matchingSent, requireSent, sentMails, showSent } from '../mail/public';
import { isSendableBy } from './policy';
import { externalMails } from './tables';

type Query = z.output<typeof listExternalMail.request>;

function isAbout(query: Query): SQL | undefined {
  const names = hostReferences.keyof().options.filter((name) => query[name]);
  return and(...names.map((name) => eq(externalMails[name], query[name])));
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
  const [about] = await caller.db.select().from(externalMails).where(eq(externalMails.mailId, id));
  if (!about) throw notFound({ zh: '邮件', en: 'message' });
  const mail = await requireSent(caller, id);
  return { ...about, ...only(await showSent(caller, [mail])), content: mail.html };
}
