import { and, arrayOverlaps, desc, eq, inArray, or, sql } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { conversationEntry } from '@/lib/contract/mail';
import { previewOf, visibleText } from '../parsing/html-text';
import { findMailboxFor } from '../policy';
import { sentMails, sentRecipients } from '../sending/tables';
import { receivedMails, type ReceivedMail } from '../tables';
import { mayHaveArrived } from './answers';
import { isKept } from './filters';

type Entry = z.output<typeof conversationEntry>;

interface Members {
  received: ReceivedMail[];
  sentIds: number[];
}

/** Of each kind; past that, the latest. */
const MOST_MESSAGES = 100;

/** A mail that names only its parent adds one link a round. One that lists them all needs one. */
const MOST_ROUNDS = 25;

/** Enough of a sent mail's HTML for its first words. */
const HTML_START = 8000;

/** Oldest first. Messages belong together by their headers alone, since subjects repeat. */
export async function findConversation(caller: SignedIn, mail: ReceivedMail): Promise<Entry[]> {
  const { db, user, clock } = caller;
  const { received, sentIds } = await findMembers(db, mail);
  const maySend = (await findMailboxFor(db, user, 'send', { id: mail.mailboxId })) !== undefined;
  const sent = await db
    .select({
      id: sentMails.id,
      name: users.name,
      at: sentMails.createdAt,
      mailboxId: sentMails.mailboxId,
      answersId: sentMails.answersId,
      html: sql<string>`left(${sentMails.html}, ${HTML_START})`,
    })
    .from(sentMails)
    .innerJoin(users, eq(users.id, sentMails.userId))
    .where(and(inArray(sentMails.id, sentIds), mayHaveArrived));

  const entries: (Omit<Entry, 'time'> & { at: Date })[] = received.map((one) => ({
    id: one.id,
    kind: 'received',
    name: one.fromName || one.fromAddress,
    at: one.sentAt,
    preview: one.preview,
    isRead: one.isRead ? 1 : 0,
    actions: ['open'],
  }));
  for (const { html, mailboxId, answersId, ...one } of sent) {
    const mayOpen = maySend && mailboxId === mail.mailboxId;
    const [ownWords = ''] = html.split('<blockquote');
    entries.push({
      ...one,
      kind: 'sent',
      answersId: answersId ?? undefined,
      preview: mayOpen ? previewOf(visibleText(ownWords)) : '',
      isRead: 1,
      actions: mayOpen ? ['open'] : [],
    });
  }
  return entries
    .sort((a, b) => a.at.getTime() - b.at.getTime() || a.id - b.id)
    .map((entry) => ({ ...entry, time: clock.format(entry.at) }));
}

/** Follows Message-IDs both ways until no new one turns up, whatever order the mail came in. */
async function findMembers(db: Db, mail: ReceivedMail): Promise<Members> {
  const received = new Map([[mail.id, mail]]);
  const sentIds = new Set<number>();
  const links = new Set<string>();
  const follow = (found: string[]): void => found.forEach((link) => link && links.add(link));
  follow([mail.messageId, ...mail.ancestors]);

  for (let round = 0, followed = -1; round < MOST_ROUNDS && links.size > followed; round++) {
    followed = links.size;
    for (const one of await findReceived(db, mail.mailboxId, [...links])) {
      received.set(one.id, one);
      follow([one.messageId, ...one.ancestors]);
    }
    for (const one of await findSent(db, mail.mailboxId, [...links], [...received.keys()])) {
      sentIds.add(one.id);
      if (one.mailboxId === mail.mailboxId) follow([one.messageId, ...one.ancestors]);
    }
    if (received.size >= MOST_MESSAGES) break;
  }
  return { received: [...received.values()], sentIds: [...sentIds] };
}

async function findReceived(db: Db, mailboxId: number, links: string[]): Promise<ReceivedMail[]> {
  if (links.length === 0) return [];
  const { id, messageId, ancestors, sentAt } = receivedMails;
  const linked = db
    .select({ id })
    .from(receivedMails)
    .where(or(inArray(messageId, links), arrayOverlaps(ancestors, links)));
  return db
    .select()
    .from(receivedMails)
    .where(and(sql`${id} = any(array${linked})`, eq(receivedMails.mailboxId, mailboxId), isKept))
    .orderBy(desc(sentAt))
    .limit(MOST_MESSAGES);
}

/** The mailbox's own mail that is named, and answers from any mailbox. One row for each copy. */
function findSent(
  db: Db,
  mailboxId: number,
  links: string[],
  answeredIds: number[],
): Promise<{ id: number; mailboxId: number; messageId: string; ancestors: string[] }[]> {
  const named = db
    .select({ id: sentRecipients.mailId })
    .from(sentRecipients)
    .where(inArray(sentRecipients.messageId, links));
  const isNamed = and(
    sql`${sentMails.id} = any(array${named})`,
    eq(sentMails.mailboxId, mailboxId),
  );
  // Copies that were sent separately begin conversations of their own.
  const isOwnCopy = or(
    inArray(sentRecipients.messageId, links),
    inArray(sentMails.answersId, answeredIds),
  );
  return db
    .selectDistinct({
      id: sentMails.id,
      mailboxId: sentMails.mailboxId,
      messageId: sentRecipients.messageId,
      ancestors: sentMails.ancestors,
    })
    .from(sentMails)
    .innerJoin(sentRecipients, eq(sentRecipients.mailId, sentMails.id))
    .where(and(or(isNamed, inArray(sentMails.answersId, answeredIds)), isOwnCopy))
    .orderBy(desc(sentMails.id))
    .limit(MOST_MESSAGES);
}
