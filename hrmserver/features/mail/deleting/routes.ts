import { and, eq } from 'drizzle-orm';
import { mapPage, ordered, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden } from '@/hrmserver/platform/refusal';
import { isFirstUser } from '@/lib/common/permissions';
import {
  deleteMail,
  deleteMails,
  listDeletedMail,
  restoreMails,
} from '@/lib/contract/mail-deleting';
import { requireMailbox, type OpenMailbox } from '../policy';
import { matching } from '../reading/filters';
import { auditOutsider, prepareRows } from '../reading/find-mail';
import { receivedMails } from '../tables';
import { deleteMessages, isRestorable, KEPT_FOR, restoreMessages } from './delete-mail';

function requireRight(caller: SignedIn & { input: { tableName: string } }): Promise<OpenMailbox> {
  if (isFirstUser(caller.user.id)) {
    return requireMailbox(caller, 'read', { key: caller.input.tableName });
  }
  throw forbidden({
    zh: '只有首位管理员可以删除和恢复邮件',
    en: 'Only the first administrator may delete and restore mail',
  });
}

export const deletingRoutes: Route[] = [
  handle(deleteMail, async (caller) =>
    deleteMessages(caller, await requireRight(caller), [caller.input.id]),
  ),

  handle(deleteMails, async (caller) =>
    deleteMessages(caller, await requireRight(caller), caller.input.ids),
  ),

  handle(restoreMails, async (caller) =>
    restoreMessages(caller, await requireRight(caller), caller.input.ids),
  ),

  handle(listDeletedMail, async (caller) => {
    const { db, clock, input } = caller;
    const mailbox = await requireRight(caller);
    await auditOutsider(caller, mailbox);
    const { id, mailboxId, deletedAt, sentAt } = receivedMails;
    const where = and(
      eq(mailboxId, mailbox.id),
      isRestorable(clock),
      matching(caller, [mailbox.id], input),
    );
    const rows = db
      .select()
      .from(receivedMails)
      .where(where)
      .orderBy(...ordered('desc', deletedAt, sentAt, id));
    const paging = { page: input.pageStart, limit: input.pageSize };
    const page = await readPage(rows, db.$count(receivedMails, where), paging);
    const show = await prepareRows(caller, page.list);
    return mapPage(page, (mail) => {
      const deleted = mail.deletedAt ?? clock.now();
      const purged = new Date(deleted.getTime() + KEPT_FOR);
      return { ...show(mail), deleteTime: clock.format(deleted), purgeTime: clock.format(purged) };
    });
  }),
];
