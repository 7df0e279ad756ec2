import { and, eq, gt, inArray, isNotNull, isNull, or, type SQL } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { DAY, type Clock } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { settle } from '@/hrmserver/platform/messages/tell';
import { notFound } from '@/hrmserver/platform/refusal';
import { DELETED_KEPT_DAYS } from '@/lib/contract/mail-deleting';
import { inboxChanged } from '../live';
import { announcementKey } from '../reading/announce';
import { receivedMails, type Mailbox } from '../tables';

export const KEPT_FOR = DELETED_KEPT_DAYS * DAY;

const fields = { count: { zh: '邮件数', en: 'Messages' } };

export const deletingActions = {
  deleted: { name: 'mail.delete', label: { zh: '删除邮件', en: 'Deleted mail' }, fields },
  restored: { name: 'mail.restore', label: { zh: '恢复邮件', en: 'Restored mail' }, fields },
} satisfies Record<string, AuditAction>;

export function isRestorable(clock: Clock): SQL {
  return gt(receivedMails.deletedAt, clock.after(-KEPT_FOR));
}

/** Deleting again does not start the 30 days afresh. The mail server keeps its own copy. */
export function deleteMessages(caller: SignedIn, mailbox: Mailbox, ids: number[]): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await requireAll(tx, caller, mailbox, ids);
    for (const id of await move(tx, caller, mailbox, ids, 'deleted')) {
      await settle(tx, caller, announcementKey(id));
    }
  });
}

export function restoreMessages(caller: SignedIn, mailbox: Mailbox, ids: number[]): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await requireAll(tx, caller, mailbox, ids);
    await move(tx, caller, mailbox, ids, 'restored');
  });
}

/** Whoever imports a deleted message holds it anyway, and wants it in the inbox. */
export async function restoreImported(
  caller: SignedIn,
  mailbox: Mailbox,
  ids: number[],
): Promise<number> {
  return (await caller.db.transaction((tx) => move(tx, caller, mailbox, ids, 'restored'))).length;
}

async function requireAll(
  tx: Tx,
  { clock }: SignedIn,
  mailbox: Mailbox,
  ids: number[],
): Promise<void> {
  const isThere = and(
    eq(receivedMails.mailboxId, mailbox.id),
    inArray(receivedMails.id, ids),
    or(isNull(receivedMails.deletedAt), isRestorable(clock)),
  );
  if ((await tx.$count(receivedMails, isThere)) < new Set(ids).size) {
    throw notFound({ zh: '邮件', en: 'message' });
  }
}

/** Resolves to the ids of those that were not already so. */
async function move(
  tx: Tx,
  caller: SignedIn,
  mailbox: Mailbox,
  ids: number[],
  to: keyof typeof deletingActions,
): Promise<number[]> {
  const { id, mailboxId, deletedAt } = receivedMails;
  const isElsewhere = to === 'deleted' ? isNull(deletedAt) : isNotNull(deletedAt);
  const moved = await tx
    .update(receivedMails)
    .set({ deletedAt: to === 'deleted' ? caller.clock.now() : null })
    .where(and(eq(mailboxId, mailbox.id), inArray(id, ids), isElsewhere))
    .returning({ id });
  if (moved.length === 0) return [];
  const entry = { target: mailbox.address, after: { count: String(moved.length) } };
  await audit(tx, caller, deletingActions[to], entry);
  await publish(tx, inboxChanged, [mailbox.id]);
  return moved.map((mail) => mail.id);
}
