import { and, isNull, sql } from 'drizzle-orm';
import { groupBy } from '@/lib/common/group-by';
import type { Locale } from '@/lib/common/locale';
import type { PushedMessage } from '@/lib/contract/messages';
import { amongFound, amongIds } from '../database/bulk';
import type { Db } from '../database/database';
import { messages, type Message } from '../messages/tables';
import type { Services } from '../services';
import type { Connection } from './connections';

/** After a long absence the newest pop up, and the rest wait under the bell. */
const MOST_AT_ONCE = 50;

/** Sends these sockets whatever their people have not had. Unconfirmed, it waits for the next. */
export async function pushMessages(services: Services, connections: Connection[]): Promise<void> {
  if (connections.length === 0) return;
  const userIds = [...new Set(connections.map(({ user }) => user.id))];
  // Shown the ids, the planner expects these people to have as many waiting as those who are away,
  // and reads the whole table.
  const isTheirs = amongFound(messages.userId, sql`select unnest(${sql.param(userIds)}::int[])`);
  const waiting = await services.db
    .select()
    .from(messages)
    .where(and(isTheirs, isNull(messages.readAt), isNull(messages.deliveredAt)))
    .orderBy(messages.id);
  const byUser = groupBy(waiting, (message) => message.userId);

  for (const connection of connections) {
    const fresh = (byUser.get(connection.user.id) ?? []).filter(
      ({ id }) => !connection.sentIds.has(id),
    );
    if (fresh.length === 0) continue;
    const ids = fresh.map(({ id }) => id);
    for (const id of ids) connection.sentIds.add(id);
    for (const message of fresh.slice(-MOST_AT_ONCE)) {
      connection.send({ data: JSON.stringify(pushed(message, connection.locale)) });
    }
    connection.whenReceived(() => void markDelivered(services, ids));
  }
}

function pushed({ id, type, link, title, content }: Message, locale: Locale): PushedMessage {
  const wording = {
    zh: { title: title.zh, content: content.zh },
    en: { title: title.en, content: content.en },
  };
  return { ...wording[locale], type: type || undefined, id, link: link || undefined, wording };
}

/** Receipts that wait for the write under way. A message to hundreds is confirmed by them all at once. */
const receipts = new WeakMap<Db, number[]>();

async function markDelivered({ db, clock, log }: Services, ids: number[]): Promise<void> {
  const underWay = receipts.get(db);
  if (underWay) return void underWay.push(...ids);
  const waiting = [...ids];
  receipts.set(db, waiting);
  while (waiting.length > 0) {
    await db
      .update(messages)
      .set({ deliveredAt: clock.now() })
      .where(amongIds(messages.id, waiting.splice(0)))
      .catch((err: unknown) => log.warn({ err }, 'Messages will be sent again'));
  }
  receipts.delete(db);
}
