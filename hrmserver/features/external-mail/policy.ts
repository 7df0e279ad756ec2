import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { isAdministrator } from '@/hrmserver/platform/access/roles';
import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import { hasPermission } from '@/lib/common/permissions';
import { findMailboxesOf, isInUse, mailboxes } from '../mail/public';
import { mailTemplates } from './tables';

/** The kind of record that owns a template's attachments. */
export const MAIL_TEMPLATE = 'mail-template';

/** A condition on `mailboxes`: those that this person may send from. */
export async function isSendableBy(db: Db, user: User): Promise<SQL | undefined> {
  if (isAdministrator(user)) return isInUse;
  const own = await findMailboxesOf(db, user);
  return inArray(
    mailboxes.id,
    own.filter(({ maySend }) => maySend).map(({ id }) => id),
  );
}

export async function mayReadTemplate(db: Db, user: User, id: number): Promise<boolean> {
  if (hasPermission(user, ['mail:template:list'])) return true;
  const usable = await db
    .select({ id: mailTemplates.id })
    .from(mailTemplates)
    .innerJoin(mailboxes, eq(mailboxes.id, mailTemplates.mailboxId))
    .where(and(eq(mailTemplates.id, id), await isSendableBy(db, user)));
  return usable.length > 0;
}
