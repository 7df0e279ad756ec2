import { eq, inArray } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { describeFile } from '@/hrmserver/platform/storage/files';
import { BASE_PATH } from '@/lib/common/paths';
import {
  countUnread,
  downloadMail,
  getConversation,
  getOwnInbox,
  importMail,
  listMyMailboxes,
  listProducts,
  listReceivedMail,
  markMailRead,
  openReceivedMail,
} from '@/lib/contract/mail';
import { restoreImported } from '../deleting/delete-mail';
import { findMailboxesOf, requireMailbox } from '../policy';
import { progressOf } from '../sync/progress';
import { mailboxProducts, mailboxSyncs } from '../tables';
import { linkToInbox } from './announce';
import { findConversation } from './conversation';
import { emlResponse } from './download-mail';
import { countInbox, findInboxPage, requireMail, showMail } from './find-mail';
import { importMailFiles } from './import-mail';
import { setRead } from './read-marks';

export const importedAction: AuditAction = {
  name: 'mail.import',
  label: { zh: '导入邮件', en: 'Imported mail' },
  fields: { added: { zh: '新增邮件数', en: 'Messages added' } },
};

export const readingRoutes: Route[] = [
  handle(listMyMailboxes, async ({ db, user, locale }) => {
    const mine = await findMailboxesOf(db, user);
    const ids = mine.map((mailbox) => mailbox.id);
    const syncs = await db.select().from(mailboxSyncs).where(inArray(mailboxSyncs.mailboxId, ids));
    return mine.map(({ id, name, key, address, maySend }) => {
      const sync = syncs.find(({ mailboxId }) => mailboxId === id);
      return {
        id,
        emailName: name,
        tableName: key,
        authorSendData: maySend ? '1' : '0',
        address,
        syncError: sync?.error?.[locale],
        syncProgress: progressOf(sync),
        postponed: sync?.postponedUids.length || undefined,
      };
    });
  }),

  handle(countUnread, async (caller) => {
    const mailbox = await requireMailbox(caller, 'read', { key: caller.input.tableName });
    return countInbox(caller.db, mailbox.id, 0);
  }),

  handle(listReceivedMail, (caller) => findInboxPage(caller, caller.input)),

  handle(listProducts, async (caller) => {
    const mailbox = await requireMailbox(caller, 'read', caller.input);
    const { id, mailboxId, code, name } = mailboxProducts;
    const list = await caller.db
      .select({ id, prodCode: code, subject: name })
      .from(mailboxProducts)
      .where(eq(mailboxId, mailbox.id))
      .orderBy(id);
    return { list };
  }),

  handle(openReceivedMail, async (caller) => {
    const mail = await requireMail(caller, caller.input);
    if (!mail.isRead) await setRead(caller, mail.mailboxId, [mail.id], true);
    return {
      ...showMail(caller, { ...mail, isRead: true }, mail.attachments),
      content: mail.html,
      attachmentList: mail.attachments.map(describeFile),
    };
  }),

  handle(markMailRead, async (caller) => {
    const { ids, tableName, isRead } = caller.input;
    const mailbox = await requireMailbox(caller, 'read', { key: tableName });
    await setRead(caller, mailbox.id, ids, Number(isRead) === 1);
  }),

  handle(getConversation, async (caller) => ({
    list: await findConversation(caller, await requireMail(caller, caller.input)),
  })),

  handle(downloadMail, async (caller) =>
    emlResponse(caller, await requireMail(caller, caller.input)),
  ),

  handle(importMail, async (caller) => {
    const mailbox = await requireMailbox(caller, 'read', { key: caller.input.tableName });
    const stored = await importMailFiles(caller, mailbox.id, caller.uploads);
    const ids = stored.map(({ id }) => id);
    const added =
      stored.filter(({ isNew }) => isNew).length + (await restoreImported(caller, mailbox, ids));
    const entry = { target: mailbox.address, after: { added: String(added) } };
    await audit(caller.db, caller, importedAction, entry);
    return { ids, added };
  }),

  handle(getOwnInbox, async ({ db, user }) => {
    const mine = await findMailboxesOf(db, user);
    const [person] = await db
      .select({ email: users.email })
      .from(users)
      .where(eq(users.id, user.id));
    const own = mine.find(({ address }) => address.toLowerCase() === person?.email.toLowerCase());
    const key = (own ?? mine[0])?.key;
    return BASE_PATH + (key ? linkToInbox(key) : '/emailIndex');
  }),
];
