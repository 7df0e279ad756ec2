import { and, eq, inArray, lte, sql, type SQL } from 'drizzle-orm';
import pLimit from 'p-limit';
import { MINUTE } from '../clock';
import { amongIds } from '../database/bulk';
import { refuseInsideTransaction } from '../database/transaction-guard';
import type { Services } from '../services';
import type { Channel, Outcome } from './channel';
import { outboxDue } from './enqueue';
import { outbox, type OutboxRow } from './tables';

/** The waits after each try that may be repeated. After the last try, the message has failed. */
const RETRY_MINUTES = [1, 5, 15, 60, 180];

/** A sender renews its hold on a message this often. One that lets it lapse counts as dead. */
const RENEWAL_MS = 10_000;
const HOLD_MS = MINUTE;

/** Office 365, the strictest of the large providers, allows a mailbox three connections. */
const AT_ONCE = 3;

/** After a shorter wait for a rate limit, those behind may well get through in the same round. */
const LONG_WAIT_MS = 5000;

const CUT_SHORT = {
  zh: '发送过程被中断，无法确定对方是否已收到',
  en: 'Sending was cut short, so it may or may not have arrived',
};

/** The deliveries under way on each server, which a graceful stop waits for. */
const underWay = new Set<Promise<unknown>>();

/** Sends everything that is due. Any number of nodes may do so at once. */
export async function sweep(services: Services): Promise<void> {
  const isDue = lte(outbox.dueAt, services.clock.now());
  const isAbandoned = and(eq(outbox.status, 'sending'), isDue);
  await record(services, isAbandoned, { status: 'uncertain', error: CUT_SHORT });
  await deliverAll(services, isDue);
}

/** For the start of a server that shares its database with no other: nobody can still be sending. */
export function giveUpCutShort(services: Services): Promise<void> {
  return record(services, eq(outbox.status, 'sending'), { status: 'uncertain', error: CUT_SHORT });
}

/** Tries these pending messages now, due or not. */
export function deliverNow(services: Services, ids: number[]): Promise<void> {
  return deliverAll(services, inArray(outbox.id, ids));
}

/**
 * Tries each new message as it is heard of. They take turns, since a job may queue thousands, which
 * would leave no database connection for people's calls. Returns the function that stops listening.
 */
export function deliverArrivals(services: Services): () => void {
  const inTurn = pLimit(AT_ONCE);
  return services.events.subscribe(outboxDue, (ids) =>
    inTurn(async () => {
      if (services.stopping.aborted) return;
      // Every node hears of it, and one that comes late must not cut short the wait after a try.
      const isDue = lte(outbox.dueAt, services.clock.now());
      await deliverAll(services, and(inArray(outbox.id, ids), isDue) as SQL);
    }),
  );
}

export async function deliveriesEnded(): Promise<void> {
  await Promise.allSettled(underWay);
}

type Addressed = Pick<OutboxRow, 'channel' | 'recipient'>;

async function deliverAll(services: Services, which: SQL): Promise<void> {
  refuseInsideTransaction('A message was sent');
  const { db, clock } = services;
  let waiting = await db
    .select({ id: outbox.id, channel: outbox.channel, recipient: outbox.recipient })
    .from(outbox)
    .where(and(eq(outbox.status, 'pending'), which))
    .orderBy(outbox.id);

  /** A backlog behind a rate limit costs one write, and not a try for each message. */
  async function holdOthers({ channel, recipient }: Addressed, outcome?: Outcome): Promise<void> {
    if (outcome?.status !== 'pending' || !outcome.heldUntil) return;
    if (outcome.heldUntil < clock.after(LONG_WAIT_MS)) return;
    const isBehind = (row: Addressed): boolean =>
      row.channel === channel && row.recipient === recipient;
    const ids = waiting.filter(isBehind).map(({ id }) => id);
    waiting = waiting.filter((row) => !isBehind(row));
    const stillWaits = and(amongIds(outbox.id, ids), eq(outbox.status, 'pending'));
    await db
      .update(outbox)
      .set({ dueAt: outcome.heldUntil, error: outcome.error })
      .where(stillWaits);
  }

  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      if (services.stopping.aborted) return;
      const delivery = deliverOne(services, and(eq(outbox.id, next.id), which));
      underWay.add(delivery);
      await holdOthers(next, await delivery.finally(() => underWay.delete(delivery)));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function deliverOne(
  services: Services,
  which: SQL | undefined,
): Promise<Outcome | undefined> {
  const { db, clock } = services;
  const [row] = await db
    .update(outbox)
    .set({
      status: 'sending',
      attempts: sql`${outbox.attempts} + 1`,
      dueAt: clock.after(HOLD_MS),
    })
    .where(and(eq(outbox.status, 'pending'), which))
    .returning();
  if (!row) return undefined;

  const isThisTry = and(eq(outbox.id, row.id), eq(outbox.attempts, row.attempts));
  const renewal = setInterval(() => {
    db.update(outbox)
      .set({ dueAt: clock.after(HOLD_MS) })
      .where(and(isThisTry, eq(outbox.status, 'sending')))
      .catch((err: unknown) => services.log.warn({ err }, 'The hold on a message was not renewed'));
  }, RENEWAL_MS);
  const outcome = await tryChannel(services, row);
  clearInterval(renewal);
  await record(services, isThisTry, stateAfter(services, row, outcome));
  return outcome;
}

function record(
  services: Services,
  which: SQL | undefined,
  state: Partial<OutboxRow>,
): Promise<void> {
  return services.db.transaction(async (tx) => {
    for (const row of await tx.update(outbox).set(state).where(which).returning()) {
      await channelOf(services, row)?.afterTry?.(tx, services, row);
    }
  });
}

export function channelOf({ modules }: Services, row: OutboxRow): Channel | undefined {
  return modules
    .flatMap((module) => module.channels ?? [])
    .find(({ name }) => name === row.channel);
}

async function tryChannel(services: Services, row: OutboxRow): Promise<Outcome> {
  try {
    const channel = channelOf(services, row);
    if (!channel) throw new Error(`There is no channel called ${row.channel}`);
    const payload: unknown = JSON.parse(services.cipher.decrypt(row.payload ?? ''));
    return await channel.deliver(services, payload, row.id);
  } catch (err) {
    services.log.error({ err, outboxId: row.id }, 'A delivery failed');
    return { status: 'uncertain', error: CUT_SHORT };
  }
}

function stateAfter({ clock }: Services, row: OutboxRow, outcome: Outcome): Partial<OutboxRow> {
  if (outcome.status === 'sent') {
    return { status: 'sent', sentAt: clock.now(), payload: null, error: null };
  }
  const { status, error } = outcome;
  if (outcome.status !== 'pending') return { status, error };
  if (outcome.heldUntil) {
    return { status, error, dueAt: outcome.heldUntil, attempts: row.attempts - 1 };
  }
  const wait = RETRY_MINUTES[row.attempts - 1];
  return wait ? { status, error, dueAt: clock.after(wait * MINUTE) } : { status: 'failed', error };
}
