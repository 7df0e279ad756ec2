import { and, eq, inArray, not } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { publish } from '@/hrmserver/platform/events';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { settle } from '@/hrmserver/platform/messages/tell';
import { describeFile } from '@/hrmserver/platform/storage/files';
import {
  countUnread,
  importMail,
  listMyMailboxes,
  listReceivedMail,
  openReceivedMail,
} from '@/lib/contract/mail';
import { inboxChanged } from '../live';
import { findMailboxesOf, requireMailbox } from '../policy';
import { mailboxSyncs, receivedMails } from '../tables';
import { announcementKey } from './announce';
import { findInboxPage, requireMail, showMail } from './find-mail';
import { importMailFiles } from './import-mail';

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
    return mine.map(({ id, name, key, address, maySend }) => ({
      id,
      emailName: name,
      tableName: key,
      authorSendData: maySend ? '1' : '0',
      address,
      syncError: syncs.find((sync) => sync.mailboxId === id)?.error?.[locale],
    }));
  }),

  handle(countUnread, async (caller) => {
    const mailbox = await requireMailbox(caller, 'read', { key: caller.input.tableName });
    const isUnread = and(eq(receivedMails.mailboxId, mailbox.id), not(receivedMails.isRead));
    return caller.db.$count(receivedMails, isUnread);
  }),

  handle(listReceivedMail, (caller) => findInboxPage(caller, caller.input)),

  handle(openReceivedMail, async (caller) => {
    const mail = await requireMail(caller, caller.input);
    if (!mail.isRead) {
      await caller.db.transaction(async (tx) => {
        await tx.update(receivedMails).set({ isRead: true }).where(eq(receivedMails.id, mail.id));
        await settle(tx, caller, announcementKey(mail.id));
        await publish(tx, inboxChanged, [mail.mailboxId]);
      });
    }
    return {
      ...showMail(caller, { ...mail, isRead: true }, mail.attachments),
      content: mail.html,
      attachmentList: mail.attachments.map(describeFile),
    };
  }),

  handle(importMail, async (caller) => {
    const mailbox = await requireMailbox(caller, 'read', { key: caller.input.tableName });
    const stored = await importMailFiles(caller, mailbox.id, caller.uploads);
    const added = stored.filter(({ isNew }) => isNew).length;
    const entry = { target: mailbox.address, after: { added: String(added) } };
    await audit(caller.db, caller, importedAction, entry);
    return { ids: stored.map(({ id }) => id), added };
  }),
];
