import { eq } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Module } from '@/hrmserver/platform/module';
import { contactRoutes } from './contacts/routes';
import { markClearedAction } from './contacts/unusable';
import { startMailDemo } from './demo/start-demo';
import { inboxChanged, ownMailboxesChanged, sentChanged, syncChanged } from './live';
import { mailboxRoutes } from './mailboxes/routes';
import { mailboxActions } from './mailboxes/save-mailbox';
import { mailboxEntries, mailMenus } from './menu';
import { findMailboxFor, RECEIVED_MAIL, SENT_MAIL, type MailboxRight } from './policy';
import { outsiderReadAction } from './reading/find-mail';
import { importedAction, readingRoutes } from './reading/routes';
import { mailSearch } from './reading/search-source';
import { mailChannel } from './sending/deliver-mail';
import { sendingRoutes } from './sending/routes';
import { outsiderSendAction } from './sending/write-mail';
import { startSyncing } from './sync/start-syncing';
import { receivedMails } from './tables';
import { sentMails } from './sending/tables';

function byMailboxRight(mails: typeof receivedMails | typeof sentMails, right: MailboxRight) {
  return async (db: Db, user: User, id: number): Promise<boolean> => {
    const [mailbox] = await db.select({ id: mails.mailboxId }).from(mails).where(eq(mails.id, id));
    return mailbox !== undefined && (await findMailboxFor(db, user, right, mailbox)) !== undefined;
  };
}

export const mailModule: Module = {
  routes: [...readingRoutes, ...sendingRoutes, ...contactRoutes, ...mailboxRoutes],
  menus: mailMenus,
  live: [inboxChanged, sentChanged, syncChanged, ownMailboxesChanged],
  channels: [mailChannel],
  auditActions: [
    ...Object.values(mailboxActions),
    importedAction,
    outsiderReadAction,
    outsiderSendAction,
    markClearedAction,
  ],
  hooks: {
    searchSource: mailSearch,
    menuEntriesUnder: { mail: mailboxEntries },
    mayReadFileOf: {
      [RECEIVED_MAIL]: byMailboxRight(receivedMails, 'read'),
      [SENT_MAIL]: byMailboxRight(sentMails, 'send'),
    },
  },
  start: startSyncing,
  demo: startMailDemo,
};
