import { and, eq, inArray } from 'drizzle-orm';
import type { DeliveryStatus } from '@/lib/contract/outbox';
import { audit } from '../audit/audit';
import type { Tx } from '../database/database';
import type { SignedIn } from '../http/route';
import { refused } from '../refusal';
import { retriedAction } from './enqueue';
import { outbox } from './tables';

export const RETRIABLE: DeliveryStatus[] = ['pending', 'failed', 'uncertain'];

/** A person's retry of a message as it stands, after which the caller will `deliverNow`. */
export async function markForRetry(tx: Tx, caller: SignedIn, id: number): Promise<void> {
  const [row] = await tx
    .update(outbox)
    .set({ status: 'pending', dueAt: caller.clock.now() })
    .where(and(eq(outbox.id, id), inArray(outbox.status, RETRIABLE)))
    .returning();
  if (!row) {
    throw refused({
      zh: '该消息已发出、正在发送或不存在',
      en: 'That message has been sent, is being sent or does not exist',
    });
  }
  await audit(tx, caller, retriedAction, { target: `${row.recipient}: ${row.summary}` });
}
