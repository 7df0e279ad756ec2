import { and, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only, violates } from '@/hrmserver/platform/database/queries';
import { publish } from '@/hrmserver/platform/events';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { rightsChanged } from '@/hrmserver/platform/identity/rights-changed';
import { users } from '@/hrmserver/platform/identity/tables';
import { accountFromForm, summariseAccount } from '@/hrmserver/platform/mailer/mail-account';
import { badValue, notFound, stale } from '@/hrmserver/platform/refusal';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import type { mailboxForm } from '@/lib/contract/mailboxes';
import { membersOf, ownMailboxesChanged } from '../live';
import { isInUse } from '../policy';
import { mailboxesChanged } from '../sync/start-syncing';
import {
  mailboxes,
  mailboxMembers,
  mailboxProducts,
  mailboxSyncs,
  UNIQUE_MAILBOX_ADDRESS,
  type Mailbox,
} from '../tables';

type Form = z.output<typeof mailboxForm>;

const fields = {
  name: { zh: '名称', en: 'Name' },
  address: { zh: '邮箱地址', en: 'Address' },
  senderName: { zh: '发件人名称', en: 'Sender name' },
  imap: { zh: 'IMAP', en: 'IMAP' },
  smtp: { zh: 'SMTP', en: 'SMTP' },
  readers: { zh: '可查看', en: 'Readers' },
  senders: { zh: '可发信', en: 'Senders' },
};

export const mailboxActions = {
  added: { name: 'mailbox.add', label: { zh: '新增邮箱', en: 'Added a mailbox' }, fields },
  changed: { name: 'mailbox.change', label: { zh: '修改邮箱', en: 'Changed a mailbox' }, fields },
  removed: { name: 'mailbox.remove', label: { zh: '移除邮箱', en: 'Removed a mailbox' } },
} satisfies Record<string, AuditAction>;

export async function requireMailboxInUse(db: Db, id: number): Promise<Mailbox> {
  const [mailbox] = await db
    .select()
    .from(mailboxes)
    .where(and(eq(mailboxes.id, id), isInUse));
  if (!mailbox) throw notFound({ zh: '邮箱', en: 'mailbox' });
  return mailbox;
}

export function accountsFromForm(
  { cipher }: SignedIn,
  { imap, smtp }: Pick<Form, 'imap' | 'smtp'>,
  stored?: Mailbox,
): Pick<Mailbox, 'imap' | 'smtp'> {
  if (imap?.user === '')
    throw badValue('imap.user', { zh: '请输入 IMAP 账号', en: 'Enter the IMAP user' });
  return {
    imap: imap ? accountFromForm(cipher, 'imap', imap, stored?.imap) : null,
    smtp: smtp ? accountFromForm(cipher, 'smtp', smtp, stored?.smtp) : null,
  };
}

export function addMailbox(caller: SignedIn, form: Form): Promise<Mailbox> {
  return inTransaction(caller, async (tx) => {
    const values = { ...valuesOf(caller, form), key: `mb${randomKey().slice(0, 10)}` };
    const mailbox = only(await tx.insert(mailboxes).values(values).returning());
    await setMembers(tx, mailbox, form);
    await setProducts(tx, mailbox, form);
    await restartSync(tx, mailbox);
    const after = await summarise(tx, mailbox);
    await audit(tx, caller, mailboxActions.added, { target: mailbox.address, after });
    return mailbox;
  });
}

export function changeMailbox(
  caller: SignedIn,
  form: Form & { id: number; version: number },
): Promise<void> {
  return inTransaction(caller, async (tx) => {
    const old = await requireMailboxInUse(tx, form.id);
    const before = await summarise(tx, old);
    const [mailbox] = await tx
      .update(mailboxes)
      .set({ ...valuesOf(caller, form, old), version: old.version + 1 })
      .where(and(eq(mailboxes.id, form.id), eq(mailboxes.version, form.version)))
      .returning();
    if (!mailbox) throw stale();
    await setMembers(tx, mailbox, form);
    await setProducts(tx, mailbox, form);
    await restartSync(tx, mailbox);
    const after = await summarise(tx, mailbox);
    await audit(tx, caller, mailboxActions.changed, { target: mailbox.address, before, after });
  });
}

/** Its passwords are forgotten. Its mail stays in the database, where nobody reads it. */
export function retireMailbox(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const old = await requireMailboxInUse(tx, id);
    const changes = { imap: null, smtp: null, removedAt: caller.clock.now() };
    await tx
      .update(mailboxes)
      .set({ ...changes, version: old.version + 1 })
      .where(eq(mailboxes.id, id));
    await restartSync(tx, { id, imap: null });
    await refreshMembers(tx, id);
    await audit(tx, caller, mailboxActions.removed, { target: old.address });
  });
}

function valuesOf(
  caller: SignedIn,
  form: Form,
  stored?: Mailbox,
): Pick<Mailbox, 'name' | 'address' | 'senderName' | 'imap' | 'smtp'> {
  const { emailName: name, address, senderName } = form;
  return { name, address, senderName, ...accountsFromForm(caller, form, stored) };
}

async function inTransaction<T>({ db }: SignedIn, work: (tx: Tx) => Promise<T>): Promise<T> {
  try {
    return await db.transaction(work);
  } catch (error) {
    if (!violates(error, UNIQUE_MAILBOX_ADDRESS)) throw error;
    throw badValue('address', {
      zh: '该邮箱已经添加过',
      en: 'That mailbox has already been added',
    });
  }
}

async function setMembers(tx: Tx, { id: mailboxId }: Mailbox, form: Form): Promise<void> {
  for (const field of ['readerIds', 'senderIds'] as const) {
    if ((await tx.$count(users, inArray(users.id, form[field]))) < new Set(form[field]).size) {
      throw badValue(field, { zh: '所选人员不存在', en: 'One of the people does not exist' });
    }
  }
  await refreshMembers(tx, mailboxId);
  await tx.delete(mailboxMembers).where(eq(mailboxMembers.mailboxId, mailboxId));
  const members = [...new Set([...form.readerIds, ...form.senderIds])].map((userId) => ({
    mailboxId,
    userId,
    maySend: form.senderIds.includes(userId),
  }));
  if (members.length > 0) await tx.insert(mailboxMembers).values(members);
  await refreshMembers(tx, mailboxId);
}

async function setProducts(tx: Tx, { id: mailboxId }: Mailbox, { products }: Form): Promise<void> {
  if (!products) return;
  await tx.delete(mailboxProducts).where(eq(mailboxProducts.mailboxId, mailboxId));
  const rows = products.map(({ prodCode, subject }) => ({
    mailboxId,
    code: prodCode,
    name: subject,
  }));
  if (rows.length > 0) await tx.insert(mailboxProducts).values(rows);
}

async function refreshMembers(tx: Tx, mailboxId: number): Promise<void> {
  const userIds = await membersOf(tx, [mailboxId]);
  await publish(tx, rightsChanged, userIds);
  await publish(tx, ownMailboxesChanged, userIds);
}

async function restartSync(tx: Tx, { id, imap }: Pick<Mailbox, 'id' | 'imap'>): Promise<void> {
  if (imap) {
    await tx
      .insert(mailboxSyncs)
      .values({ mailboxId: id })
      .onConflictDoUpdate({ target: mailboxSyncs.mailboxId, set: { error: null, syncedAt: null } });
  } else {
    await tx.delete(mailboxSyncs).where(eq(mailboxSyncs.mailboxId, id));
  }
  await publish(tx, mailboxesChanged, [id]);
}

async function summarise(tx: Tx, mailbox: Mailbox): Promise<Record<string, string>> {
  const members = await tx
    .select({ name: users.name, maySend: mailboxMembers.maySend })
    .from(mailboxMembers)
    .innerJoin(users, eq(users.id, mailboxMembers.userId))
    .where(eq(mailboxMembers.mailboxId, mailbox.id))
    .orderBy(users.id);
  const names = (maySend: boolean): string =>
    members.flatMap((member) => (member.maySend === maySend ? member.name : [])).join(', ');
  return {
    name: mailbox.name,
    address: mailbox.address,
    senderName: mailbox.senderName,
    imap: summariseAccount(mailbox.imap),
    smtp: summariseAccount(mailbox.smtp),
    readers: names(false),
    senders: names(true),
  };
}
