import { and, eq, ne } from 'drizzle-orm';
import type { AuditAction } from '../audit/audit';
import { MINUTE } from '../clock';
import type { Tx } from '../database/database';
import { publish, type Topic } from '../events';
import type { Services } from '../services';
import type { Channel } from './channel';
import { outbox } from './tables';

export const outboxDue: Topic = { name: 'outbox.due' };

export const retriedAction: AuditAction = {
  name: 'outbox.retry',
  label: { zh: '重新发送消息', en: 'Sent a message again' },
};

export interface Message<Payload> {
  key: string;
  /** These two are shown in the outbox. */
  recipient: string;
  summary: string;
  payload: Payload;
  /** The caller will `deliverNow` after its commit. Should it die first, the sweep steps in. */
  deliveredByCaller?: boolean;
}

/** Resolves to the new row's id, or to nothing when the key has been used before. */
export async function enqueue<Payload>(
  tx: Tx,
  { clock, cipher }: Services,
  channel: Channel<Payload>,
  { payload, deliveredByCaller, ...message }: Message<Payload>,
): Promise<number | undefined> {
  const [row] = await tx
    .insert(outbox)
    .values({
      ...message,
      channel: channel.name,
      payload: cipher.encrypt(JSON.stringify(payload)),
      status: 'pending',
      dueAt: clock.after(deliveredByCaller ? MINUTE : 0),
      createdAt: clock.now(),
    })
    .onConflictDoNothing({ target: outbox.key })
    .returning({ id: outbox.id });
  if (row && !deliveredByCaller) await publish(tx, outboxDue, [row.id]);
  return row?.id;
}

/** For a person's retry, after which the caller will `deliverNow`. False while it is being sent. */
export async function requeue<Payload>(
  tx: Tx,
  { clock, cipher }: Services,
  channel: Channel<Payload>,
  id: number,
  payload: Payload,
): Promise<boolean> {
  const rows = await tx
    .update(outbox)
    .set({
      status: 'pending',
      dueAt: clock.after(MINUTE),
      payload: cipher.encrypt(JSON.stringify(payload)),
    })
    .where(and(eq(outbox.id, id), eq(outbox.channel, channel.name), ne(outbox.status, 'sending')))
    .returning({ id: outbox.id });
  return rows.length > 0;
}
