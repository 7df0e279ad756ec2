import { and, eq, isNull, lt, or } from 'drizzle-orm';
import { MINUTE } from '@/hrmserver/platform/clock';
import type { Topic } from '@/hrmserver/platform/events';
import type { Stop } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { mailboxes, mailboxSyncs, type Mailbox } from '../tables';
import { MailboxWatcher } from './mailbox-watcher';

export const mailboxesChanged: Topic = { name: 'mailboxes.changed' };

const LEASE = MINUTE;
const RENEW_EVERY = LEASE / 4;

/** Watches each mailbox whose lease this node holds, and takes over those that nobody renews. */
export function startSyncing(services: Services): Stop {
  const { db, nodeId, log } = services;
  const watchers = new Map<number, { version: number; watcher: MailboxWatcher }>();

  async function reconcile(): Promise<void> {
    if (services.stopping.aborted) return;
    const held = await renewLeases(services);
    for (const [id, { version, watcher }] of watchers) {
      if (held.some((mailbox) => mailbox.id === id && mailbox.version === version)) continue;
      watchers.delete(id);
      await watcher.stop();
    }
    for (const { id, version, imap } of held) {
      if (!imap || watchers.has(id)) continue;
      watchers.set(id, { version, watcher: new MailboxWatcher(services, id, imap) });
    }
  }

  let lastTurn = Promise.resolve();
  const reconcileInTurn = (): void => {
    lastTurn = lastTurn
      .then(reconcile)
      .catch((err: unknown) => log.error({ err }, 'Mailbox leases could not be renewed'));
  };
  const timer = setInterval(reconcileInTurn, RENEW_EVERY);
  const unsubscribe = services.events.subscribe(mailboxesChanged, reconcileInTurn);
  reconcileInTurn();

  return async () => {
    clearInterval(timer);
    unsubscribe();
    await lastTurn;
    await Promise.all([...watchers.values()].map(({ watcher }) => watcher.stop()));
    await db
      .update(mailboxSyncs)
      .set({ leaseHolder: null, leaseEndsAt: null })
      .where(eq(mailboxSyncs.leaseHolder, nodeId));
  };
}

function renewLeases({
  db,
  clock,
  nodeId,
}: Services): Promise<Pick<Mailbox, 'id' | 'version' | 'imap'>[]> {
  const isAvailable = or(
    isNull(mailboxSyncs.leaseHolder),
    eq(mailboxSyncs.leaseHolder, nodeId),
    lt(mailboxSyncs.leaseEndsAt, clock.now()),
  );
  return db
    .update(mailboxSyncs)
    .set({ leaseHolder: nodeId, leaseEndsAt: clock.after(LEASE) })
    .from(mailboxes)
    .where(and(eq(mailboxes.id, mailboxSyncs.mailboxId), isAvailable))
    .returning({ id: mailboxes.id, version: mailboxes.version, imap: mailboxes.imap });
}
