import { and, count, desc, eq, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { contains, mapPage, only, readPage, within } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { deliverNow } from '@/hrmserver/platform/outbox/deliver';
import { markForRetry, RETRIABLE } from '@/hrmserver/platform/outbox/retry';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import { pageChatMessages, RETRY_CHAT_MESSAGES, retryChatMessage } from '@/lib/contract/chat';
import { chatMessages } from './tables';

const isItsRow = eq(outbox.id, chatMessages.outboxId);

/** Tries a waiting message, and says how that went. */
export async function tryNow(
  caller: SignedIn,
  outboxId: number,
): Promise<z.output<typeof retryChatMessage.reply>> {
  await deliverNow(caller, [outboxId]);
  const row = only(await caller.db.select().from(outbox).where(eq(outbox.id, outboxId)));
  return { status: row.status, error: row.error?.[caller.locale] ?? '' };
}

export const logRoutes: Route[] = [
  handle(pageChatMessages, async ({ db, clock, locale, user, input }) => {
    const where = and(
      input.status && eq(outbox.status, input.status),
      input.service && eq(chatMessages.service, input.service),
      contains(
        input.keyword,
        outbox.recipient,
        outbox.summary,
        sql`${chatMessages.content} ->> 'text'`,
      ),
      within(outbox.createdAt, input, clock),
    );
    const rows = db
      .select({ message: chatMessages, row: outbox })
      .from(chatMessages)
      .innerJoin(outbox, isItsRow)
      .where(where)
      .orderBy(desc(chatMessages.outboxId));
    const total = db
      .select({ total: count() })
      .from(chatMessages)
      .innerJoin(outbox, isItsRow)
      .where(where)
      .then((counted) => only(counted).total);
    const mayRetry = hasPermission(user, [RETRY_CHAT_MESSAGES]);
    return mapPage(await readPage(rows, total, input), ({ message, row }) => ({
      ...row,
      service: message.service,
      content: message.content,
      purpose: message.purpose[locale],
      error: row.error?.[locale] ?? '',
      createTime: clock.format(row.createdAt),
      nextTryTime: row.status === 'pending' ? clock.format(row.dueAt) : null,
      sentTime: clock.format(row.sentAt),
      actions: mayRetry && RETRIABLE.includes(row.status) ? ['retry' as const] : [],
    }));
  }),

  handle(retryChatMessage, async (caller) => {
    const { id } = caller.input;
    await caller.db.transaction(async (tx) => {
      const found = await tx
        .update(chatMessages)
        .set({ staleAt: null })
        .where(eq(chatMessages.outboxId, id))
        .returning();
      if (found.length === 0) throw notFound({ zh: '群消息', en: 'chat message' });
      await markForRetry(tx, caller, id);
    });
    return tryNow(caller, id);
  }),
];
