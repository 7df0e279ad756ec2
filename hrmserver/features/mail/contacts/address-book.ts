import { and, desc, eq, exists, inArray, ne, or, sql } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { contains, mapPage, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { addressBook, listRecentContacts } from '@/lib/contract/mail-contacts';
import { requireMailbox } from '../policy';
import type { SentMail } from '../sending/tables';
import { recentContacts } from './tables';
import { sendableMailboxIds } from './unusable';

type AddressBook = Required<z.output<typeof addressBook>>;

const MOST_RECENT_SUGGESTED = 2000;

const staffAddress = sql<string>`lower(${users.email})`;

export async function noteContacts(tx: Tx, mail: SentMail, addresses: string[]): Promise<void> {
  const { mailboxId, createdAt: writtenAt } = mail;
  // In one order, so that two mails to the same people can't lock each other out.
  const sorted = addresses.map((address) => address.toLowerCase()).sort();
  await tx
    .insert(recentContacts)
    .values(sorted.map((address) => ({ mailboxId, address, writtenAt })))
    .onConflictDoUpdate({
      target: [recentContacts.mailboxId, recentContacts.address],
      set: { writtenAt },
    });
}

export async function findRecentContacts(
  caller: SignedIn,
  query: z.output<typeof listRecentContacts.request>,
): Promise<z.output<typeof listRecentContacts.reply>> {
  const { db } = caller;
  const mailbox = await requireMailbox(caller, 'send', { id: query.emailId });
  const words = query.toPersonAddr;
  const namesake = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(staffAddress, recentContacts.address), contains(words, users.name)));
  const where = and(
    eq(recentContacts.mailboxId, mailbox.id),
    words ? or(contains(words, recentContacts.address), exists(namesake)) : undefined,
  );
  const rows = db
    .select({ address: recentContacts.address })
    .from(recentContacts)
    .where(where)
    .orderBy(desc(recentContacts.writtenAt), recentContacts.address);
  const paging = { page: query.pageStart, limit: query.pageSize };
  const page = await readPage(rows, db.$count(recentContacts, where), paging);

  const shown = page.list.map(({ address }) => address);
  const staff = await db
    .select({ address: staffAddress, name: users.name })
    .from(users)
    .where(inArray(staffAddress, shown));
  return mapPage(page, ({ address }) => ({
    toPersonAddr: address,
    name: staff.find((person) => person.address === address)?.name,
  }));
}

export async function findStaffAddresses(db: Db): Promise<AddressBook> {
  const names = await db
    .select({ address: staffAddress, name: users.name, spelling: users.spelling })
    .from(users)
    .where(and(eq(users.status, 'active'), ne(users.email, '')))
    .orderBy(staffAddress);
  return { list: [...new Set(names.map(({ address }) => address))], names };
}

export async function findKnownAddresses(caller: SignedIn): Promise<AddressBook> {
  const staff = await findStaffAddresses(caller.db);
  const recent = await caller.db
    .select({ address: recentContacts.address })
    .from(recentContacts)
    .where(inArray(recentContacts.mailboxId, await sendableMailboxIds(caller)))
    .orderBy(desc(recentContacts.writtenAt))
    .limit(MOST_RECENT_SUGGESTED);
  return { ...staff, list: [...new Set([...recent.map(({ address }) => address), ...staff.list])] };
}
