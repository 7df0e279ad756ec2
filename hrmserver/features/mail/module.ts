import { eq } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Module } from '@/hrmserver/platform/module';
import { contactRoutes } from './contacts/routes';
import { markClearedAction } from './contacts/unusable';
import { deletingActions } from './deleting/delete-mail';
import { purgeDeletedMail } from './deleting/purge';
import { deletingRoutes } from './deleting/routes';
import { startMailDemo } from './demo/start-demo';
import { draftRoutes } from './drafts/routes';
import { MAIL_DRAFT, mayReadDraftFile } from './drafts/store-draft';
import {
  answersChanged,
  inboxChanged,
  marksChanged,
  ownMailboxesChanged,
  sentChanged,
  syncChanged,
} from './live';
import { examineMailboxes } from './mailboxes/examine';
import { mailboxHandOver } from './mailboxes/hand-over';
import { mailboxRoutes } from './mailboxes/routes';
import { mailboxActions } from './mailboxes/save-mailbox';
import { mailboxEntries, mailMenus } from './menu';
import { findMailboxFor, RECEIVED_MAIL, SENT_MAIL } from './policy';
import { mayReadMail, outsiderReadAction } from './reading/find-mail';
import { importedAction, readingRoutes } from './reading/routes';
import { mailSearch } from './reading/search-source';
import { mailChannel } from './sending/deliver-mail';
import { sendingRoutes } from './sending/routes';
import { outsiderSendAction } from './sending/write-mail';
import { startSyncing } from './sync/start-syncing';
import { sentMails } from './sending/tables';
import {
  mayReadTemplateFile,
  SEND_TEMPLATE,
  templateAction,
  templateRoutes,
} from './templates/routes';

async function mayReadSent(db: Db, user: User, id: number): Promise<boolean> {
  const [mailbox] = await db
    .select({ id: sentMails.mailboxId })
    .from(sentMails)
    .where(eq(sentMails.id, id));
  return mailbox !== undefined && (await findMailboxFor(db, user, 'send', mailbox)) !== undefined;
}

export const mailModule: Module = {
  routes: [
    ...readingRoutes,
    ...deletingRoutes,
    ...sendingRoutes,
    ...contactRoutes,
    ...draftRoutes,
    ...templateRoutes,
    ...mailboxRoutes,
  ],
  menus: mailMenus,
  live: [inboxChanged, answersChanged, sentChanged, syncChanged, ownMailboxesChanged, marksChanged],
  jobs: [purgeDeletedMail],
  channels: [mailChannel],
  auditActions: [
    ...Object.values(mailboxActions),
    ...Object.values(deletingActions),
    importedAction,
    outsiderReadAction,
    outsiderSendAction,
    markClearedAction,
    templateAction,
  ],
  hooks: {
    examine: examineMailboxes,
    searchSource: mailSearch,
    handOver: mailboxHandOver,
    menuEntriesUnder: { mail: mailboxEntries },
    mayReadFileOf: {
      [RECEIVED_MAIL]: mayReadMail,
      [SENT_MAIL]: mayReadSent,
      [MAIL_DRAFT]: mayReadDraftFile,
      [SEND_TEMPLATE]: mayReadTemplateFile,
    },
  },
  start: startSyncing,
  demo: startMailDemo,
};
