import { and, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { contains, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { CONNECTED, showAccount } from '@/hrmserver/platform/mailer/mail-account';
import { checkSmtp } from '@/hrmserver/platform/mailer/smtp';
import type { Text } from '@/lib/common/locale';
import {
  createMailbox,
  getMailbox,
  listMailboxes,
  removeMailbox,
  testMailbox,
  updateMailbox,
  type mailboxSettings,
} from '@/lib/contract/mailboxes';
import { isInUse } from '../policy';
import { checkImap } from '../sync/imap';
import { progressOf } from '../sync/progress';
import { mailboxes, mailboxMembers, mailboxProducts, mailboxSyncs, type Mailbox } from '../tables';
import {
  accountsFromForm,
  addMailbox,
  changeMailbox,
  requireMailboxInUse,
  retireMailbox,
} from './save-mailbox';

type Settings = z.output<typeof mailboxSettings>;

async function showSettings({ db, clock, locale }: SignedIn, list: Mailbox[]): Promise<Settings[]> {
  const ids = list.map((mailbox) => mailbox.id);
  const syncs = await db.select().from(mailboxSyncs).where(inArray(mailboxSyncs.mailboxId, ids));
  const members = await db
    .select({ id: users.id, name: users.name, of: mailboxMembers })
    .from(mailboxMembers)
    .innerJoin(users, eq(users.id, mailboxMembers.userId))
    .where(inArray(mailboxMembers.mailboxId, ids))
    .orderBy(users.id);
  const products = await db
    .select()
    .from(mailboxProducts)
    .where(inArray(mailboxProducts.mailboxId, ids))
    .orderBy(mailboxProducts.id);

  return list.map((mailbox) => {
    const sync = syncs.find(({ mailboxId }) => mailboxId === mailbox.id);
    const people = members.filter(({ of }) => of.mailboxId === mailbox.id);
    return {
      ...mailbox,
      emailName: mailbox.name,
      tableName: mailbox.key,
      imap: mailbox.imap && showAccount(mailbox.imap),
      smtp: mailbox.smtp && showAccount(mailbox.smtp),
      readers: people.filter(({ of }) => !of.maySend),
      senders: people.filter(({ of }) => of.maySend),
      products: products
        .filter(({ mailboxId }) => mailboxId === mailbox.id)
        .map(({ code, name }) => ({ prodCode: code, subject: name })),
      syncStatus: syncStatusOf(sync),
      syncProgress: progressOf(sync),
      syncError: sync?.error?.[locale] ?? '',
      lastSyncTime: clock.format(sync?.syncedAt ?? null),
    };
  });
}

function syncStatusOf(sync?: typeof mailboxSyncs.$inferSelect): Settings['syncStatus'] {
  if (!sync) return 'off';
  if (sync.error) return 'failing';
  return sync.syncedAt && !sync.backlogLeft ? 'ok' : 'waiting';
}

export const mailboxRoutes: Route[] = [
  handle(listMailboxes, async (caller) => {
    const { db, input } = caller;
    const where = and(isInUse, contains(input.keyword, mailboxes.name, mailboxes.address));
    const rows = db.select().from(mailboxes).where(where).orderBy(mailboxes.id);
    const page = await readPage(rows, db.$count(mailboxes, where), input);
    return { ...page, list: await showSettings(caller, page.list) };
  }),

  handle(getMailbox, async (caller) =>
    only(await showSettings(caller, [await requireMailboxInUse(caller.db, caller.input.id)])),
  ),

  handle(createMailbox, async (caller) => {
    const { id, key } = await addMailbox(caller, caller.input);
    return { id, tableName: key };
  }),

  handle(updateMailbox, (caller) => changeMailbox(caller, caller.input)),

  handle(removeMailbox, (caller) => retireMailbox(caller, caller.input.id)),

  handle(testMailbox, async (caller) => {
    const { db, cipher, input, locale } = caller;
    const stored = input.id ? await requireMailboxInUse(db, input.id) : undefined;
    const accounts = accountsFromForm(caller, input, stored);
    const result = (failure?: Text): { ok: boolean; message: string } => ({
      ok: !failure,
      message: (failure ?? CONNECTED)[locale],
    });
    const [imap, smtp] = await Promise.all([
      accounts.imap ? checkImap(caller, accounts.imap).then(result) : undefined,
      accounts.smtp ? checkSmtp(cipher, accounts.smtp).then(result) : undefined,
    ]);
    return { imap, smtp };
  }),
];
