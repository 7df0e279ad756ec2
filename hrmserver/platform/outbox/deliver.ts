import { and, eq, inArray, lte, sql, type SQL } from 'drizzle-orm';
import { MINUTE } from '../clock';
import { refuseInsideTransaction } from '../database/transaction-guard';
import type { Services } from '../services';
import type { Channel, Outcome } from './channel';
import { outbox, type OutboxRow } from './tables';

/** The waits after each try that may be repeated. After the last try, the message has failed. */
const RETRY_MINUTES = [1, 5, 15, 60, 180];

/** A sender renews its hold on a message this often. One that lets it lapse counts as dead. */
const RENEWAL_MS = 10_000;
const HOLD_MS = MINUTE;

/** Office 365, the strictest of the large providers, allows a mailbox three connections. */
const AT_ONCE = 3;

const CUT_SHORT = {
  zh: '发送过程被中断，无法确定对方是否已收到',
  en: 'Sending was cut short, so it may or may not have arrived',
};

/** The deliveries under way on each server, which a graceful stop waits for. */
const underWay = new Set<Promise<void>>();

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

export async function deliveriesEnded(): Promise<void> {
  await Promise.allSettled(underWay);
}

async function deliverAll(services: Services, which: SQL): Promise<void> {
  refuseInsideTransaction('A message was sent');
  const { db } = services;
  const waiting = await db
    .select({ id: outbox.id })
    .from(outbox)
    .where(and(eq(outbox.status, 'pending'), which))
    .orderBy(outbox.id);

  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      if (services.stopping.aborted) return;
      const delivery = deliverOne(services, and(eq(outbox.id, next.id), which));
      underWay.add(delivery);
      await delivery.finally(() => underWay.delete(delivery));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function deliverOne(services: Services, which: SQL | undefined): Promise<void> {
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
  if (!row) return;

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
