import { and, eq, inArray, ne, notExists, or, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { marksChanged } from '../live';
import { findMailboxesOf, isInUse } from '../policy';
import type { SentMail } from '../sending/tables';
import { mailboxes, mailboxMembers } from '../tables';
import { bouncedAddresses, keptAddresses } from './tables';

const LEFT: Text = { zh: '该同事已离职或账号已停用', en: 'This person has left, or is disabled' };

export const markClearedAction: AuditAction = {
  name: 'mail.clearUnusable',
  label: { zh: '取消无用邮箱标记', en: 'Cleared the mark on an unusable address' },
};

export async function sendableMailboxIds({ db, user }: SignedIn): Promise<number[]> {
  return (await findMailboxesOf(db, user)).filter(({ maySend }) => maySend).map(({ id }) => id);
}

function isSeenBy({ user }: SignedIn, mailboxIds: number[]): SQL | undefined {
  return or(inArray(bouncedAddresses.mailboxId, mailboxIds), eq(bouncedAddresses.userId, user.id));
}

/** An address is not a leaver's while someone who works here has it, or reads its mailbox. */
async function findLeaverAddresses(db: Db): Promise<string[]> {
  const address = sql<string>`lower(${users.email})`;
  const others = alias(users, 'others');
  const one = { found: sql`1` };
  const isSuccessor = and(eq(others.status, 'active'), eq(sql`lower(${others.email})`, address));
  const readers = db
    .select(one)
    .from(mailboxes)
    .innerJoin(mailboxMembers, eq(mailboxMembers.mailboxId, mailboxes.id))
    .innerJoin(others, and(eq(others.id, mailboxMembers.userId), eq(others.status, 'active')))
    .where(and(isInUse, eq(sql`lower(${mailboxes.address})`, address)));
  const rows = await db
    .select({ address })
    .from(users)
    .where(
      and(
        eq(users.status, 'disabled'),
        ne(users.email, ''),
        notExists(db.select(one).from(others).where(isSuccessor)),
        notExists(readers),
        notExists(db.select(one).from(keptAddresses).where(eq(keptAddresses.address, address))),
      ),
    );
  return rows.map((row) => row.address);
}

/** The addresses that this person is stopped from writing to, each with the reason. */
export async function findUnusable(caller: SignedIn): Promise<Map<string, Text>> {
  const { db, clock } = caller;
  const reasons = new Map((await findLeaverAddresses(db)).map((address) => [address, LEFT]));
  const bounced = await db
    .select()
    .from(bouncedAddresses)
    .where(isSeenBy(caller, await sendableMailboxIds(caller)))
    .orderBy(bouncedAddresses.markedAt);
  for (const { address, markedAt } of bounced) {
    const day = clock.format(markedAt).slice(0, 10);
    reasons.set(address, {
      zh: `${day} 退信：地址不存在`,
      en: `Bounced on ${day}: no such address`,
    });
  }
  return reasons;
}

export async function refuseUnusable(caller: SignedIn, addresses: string[]): Promise<void> {
  const unusable = await findUnusable(caller);
  const named = addresses.filter((address) => unusable.has(address.toLowerCase())).slice(0, 5);
  if (named.length === 0) return;
  throw refused({
    zh: `请检查是否有无用邮箱！${named.join('、')}`,
    en: `Please check for unusable addresses: ${named.join(', ')}`,
  });
}

export async function markBounced(
  tx: Tx,
  { clock }: Services,
  { mailboxId, userId }: Pick<SentMail, 'mailboxId' | 'userId'>,
  address: string,
  cause: Text,
): Promise<void> {
  await tx
    .insert(bouncedAddresses)
    .values({ mailboxId, userId, address: address.toLowerCase(), cause, markedAt: clock.now() })
    .onConflictDoNothing();
  await publish(tx, marksChanged, [mailboxId]);
}

/** A mail that a server has taken for an address outweighs an earlier refusal of it. */
export async function forgetBounces(tx: Tx, mailboxId: number, addresses: string[]): Promise<void> {
  const lowered = addresses.map((address) => address.toLowerCase());
  await tx
    .delete(bouncedAddresses)
    .where(
      and(eq(bouncedAddresses.mailboxId, mailboxId), inArray(bouncedAddresses.address, lowered)),
    );
}

export async function clearMark(caller: SignedIn, typed: string): Promise<void> {
  const address = typed.toLowerCase();
  const mailboxIds = await sendableMailboxIds(caller);
  const maySend = mailboxIds.length > 0;
  await caller.db.transaction(async (tx) => {
    const removed = await tx
      .delete(bouncedAddresses)
      .where(and(eq(bouncedAddresses.address, address), isSeenBy(caller, mailboxIds)))
      .returning();
    if (!maySend && removed.length === 0) throw forbidden();
    const isLeaver = maySend && (await findLeaverAddresses(tx)).includes(address);
    if (isLeaver) await tx.insert(keptAddresses).values({ address }).onConflictDoNothing();
    if (isLeaver || removed.length > 0) {
      await audit(tx, caller, markClearedAction, { target: address });
      await publish(tx, marksChanged, mailboxIds);
    }
  });
}
