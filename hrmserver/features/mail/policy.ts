import { and, eq, getTableColumns, isNull, sql } from 'drizzle-orm';
import { isAdministrator } from '@/hrmserver/platform/access/roles';
import type { Db } from '@/hrmserver/platform/database/database';
import { preparedOnce, type Prepared } from '@/hrmserver/platform/database/prepared';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import { mailboxes, mailboxMembers, type Mailbox } from './tables';

/** The kinds of record that own files. */
export const RECEIVED_MAIL = 'received-mail';
export const SENT_MAIL = 'sent-mail';

export type MailboxRight = 'read' | 'send';

export interface OpenMailbox extends Mailbox {
  /** False for an administrator who got in without being named. */
  isMember: boolean;
}

export const isInUse = isNull(mailboxes.removedAt);

const mailboxesOf = preparedOnce((db) =>
  db
    .select({ ...getTableColumns(mailboxes), maySend: mailboxMembers.maySend })
    .from(mailboxes)
    .innerJoin(mailboxMembers, eq(mailboxMembers.mailboxId, mailboxes.id))
    .where(and(eq(mailboxMembers.userId, sql.placeholder('userId')), isInUse))
    .orderBy(mailboxes.id)
    .prepare('mailboxes_of'),
);

/** The mailboxes that name this person. An administrator's list is no longer than anyone's. */
export function findMailboxesOf(db: Db, user: User): Promise<(Mailbox & { maySend: boolean })[]> {
  return mailboxesOf(db).execute({ userId: user.id });
}

function prepareLookUp(
  db: Db,
  column: 'id' | 'key',
): Prepared<{ mailbox: Mailbox; maySend: boolean | null }> {
  return db
    .select({ mailbox: mailboxes, maySend: mailboxMembers.maySend })
    .from(mailboxes)
    .leftJoin(
      mailboxMembers,
      and(
        eq(mailboxMembers.mailboxId, mailboxes.id),
        eq(mailboxMembers.userId, sql.placeholder('userId')),
      ),
    )
    .where(and(eq(mailboxes[column], sql.placeholder(column)), isInUse))
    .prepare(`mailbox_by_${column}`);
}

const mailboxById = preparedOnce((db) => prepareLookUp(db, 'id'));
const mailboxByKey = preparedOnce((db) => prepareLookUp(db, 'key'));

export async function findMailboxFor(
  db: Db,
  user: User,
  right: MailboxRight,
  by: { id: number } | { key: string },
): Promise<OpenMailbox | undefined> {
  const query = 'id' in by ? mailboxById(db) : mailboxByKey(db);
  const [found] = await query.execute({ ...by, userId: user.id });
  if (!found) return undefined;
  const isMember = found.maySend !== null;
  const hasRight = right === 'read' ? isMember : found.maySend === true;
  return hasRight || isAdministrator(user) ? { ...found.mailbox, isMember } : undefined;
}

/** A mailbox that does not exist is refused in the same words, so that none can be discovered. */
export async function requireMailbox(
  { db, user }: { db: Db; user: User },
  right: MailboxRight,
  by: { id: number } | { key: string },
): Promise<OpenMailbox> {
  const mailbox = await findMailboxFor(db, user, right, by);
  if (mailbox) return mailbox;
  throw forbidden(
    right === 'read'
      ? { zh: '您没有查看该邮箱的权限', en: 'You may not read this mailbox' }
      : { zh: '您没有使用该邮箱发信的权限', en: 'You may not send from this mailbox' },
  );
}
