import { and, eq, isNotNull, lte } from 'drizzle-orm';
import { lockRights } from '@/hrmserver/platform/access/change-roles';
import { userRoles } from '@/hrmserver/platform/access/tables';
import { findRolesByUser } from '@/hrmserver/platform/accounts/policy';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { lockHandOver } from '@/hrmserver/platform/identity/hand-over';
import { resetTokens } from '@/hrmserver/platform/identity/passwords';
import { endSessions, hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { sessions, users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { findManagerIds } from '../reporting-lines';
import { staffActions, targetOf } from '../staff/audit-actions';
import { recordEvents } from '../staff/history';
import type { Actor } from '../staff/store-change';
import { findRecord } from '../staff/values';
import { staffRecords } from '../tables';

/** The one who was named, or if they have gone too, the nearest manager who hasn't. */
async function findSuccessorId(
  tx: Tx,
  actor: Actor,
  leaverId: number,
  namedId: number | null,
): Promise<number | undefined> {
  for (const id of [namedId ?? 0, ...(await findManagerIds(tx, leaverId))]) {
    if (
      await tx.$count(users, and(eq(users.id, id), eq(users.status, 'active'), hasNotLeft(actor)))
    )
      return id;
  }
  return undefined;
}

/** First in a transaction that calls `departIfDue`. Rights come before the person's row, as everywhere. */
export async function lockForDeparture(tx: Tx): Promise<void> {
  await lockHandOver(tx);
  await lockRights(tx);
}

/** Ends a leaver's account and hands over what they held, if that is due and not yet done. */
export async function departIfDue(tx: Tx, actor: Actor, id: number): Promise<void> {
  const account = only(await tx.select().from(users).where(eq(users.id, id)).for('no key update'));
  const record = await findRecord(tx, id);
  const isDue = account.accessEndsAt && account.accessEndsAt <= actor.clock.now();
  if (!isDue || !record?.leaveDate || record.isHandedOver) return;

  const held = (await findRolesByUser(tx, [id])).get(id) ?? [];
  await tx
    .update(users)
    .set({ status: 'disabled', passwordHash: null, version: account.version + 1 })
    .where(eq(users.id, id));
  await tx.update(staffRecords).set({ isHandedOver: true }).where(eq(staffRecords.userId, id));
  await tx.delete(userRoles).where(eq(userRoles.userId, id));
  await endSessions(tx, eq(sessions.userId, id));
  await resetTokens.revokeAll(tx, id);

  const successorId = await findSuccessorId(tx, actor, id, record.successorId);
  for (const { run } of hooksOf(actor.modules, 'handOver'))
    await run(tx, actor, { leaverId: id, successorId });
  await recordEvents(tx, actor, [
    { userId: id, kind: 'left', date: record.leaveDate, changes: [] },
  ]);
  const before = { roles: held.map(({ name }) => name).join(', ') };
  await audit(tx, { address: '', ...actor }, staffActions.left, {
    target: targetOf(account),
    before,
  });
}

/** Access has already ended by the clock. This closes their sockets and does the hand-over. */
export const departLeavers: Job = {
  name: 'depart-leavers',
  title: { zh: '办理到期的离职交接', en: 'Hand over for leavers' },
  cron: '0 * * * *',
  async run(services) {
    const { db, clock, log } = services;
    const due = await db
      .select({ id: users.id })
      .from(staffRecords)
      .innerJoin(users, eq(users.id, staffRecords.userId))
      .where(
        and(
          isNotNull(staffRecords.leaveDate),
          eq(staffRecords.isHandedOver, false),
          lte(users.accessEndsAt, clock.now()),
        ),
      );
    for (const { id } of due) {
      await db
        .transaction(async (tx) => {
          await lockForDeparture(tx);
          await departIfDue(tx, services, id);
        })
        .catch((err: unknown) => log.error({ err, userId: id }, "A leaver's hand-over failed"));
    }
  },
};
