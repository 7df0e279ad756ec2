import { and, desc, eq, inArray } from 'drizzle-orm';
import { hasPermission } from '@/lib/common/permissions';
import { listOutbox, retryOutboxItem, type DeliveryStatus } from '@/lib/contract/outbox';
import { audit } from '../audit/audit';
import { contains, mapPage, readPage } from '../database/queries';
import { handle } from '../http/route';
import type { Module } from '../module';
import { refused } from '../refusal';
import { channelOf, deliveriesEnded, deliverNow, giveUpCutShort, sweep } from './deliver';
import { outboxDue, retriedAction } from './enqueue';
import { outbox } from './tables';

const RETRIABLE: DeliveryStatus[] = ['pending', 'failed', 'uncertain'];

export const outboxModule: Module = {
  auditActions: [retriedAction],
  jobs: [{ name: 'sweep-outbox', cron: '* * * * *', run: sweep }],
  async start(services) {
    if (!services.settings.databaseUrl) await giveUpCutShort(services);
    const unsubscribe = services.events.subscribe(outboxDue, () => sweep(services));
    return () => {
      unsubscribe();
      return deliveriesEnded();
    };
  },
  menus: [
    {
      key: 'system.outbox',
      parent: 'system',
      title: { zh: '发送队列', en: 'Outbox' },
      path: 'outbox',
      component: 'system/outbox',
      icon: 'outbox',
      sort: 80,
      permission: 'system:outbox:list',
      buttons: [{ permission: 'system:outbox:retry', title: { zh: '重新发送', en: 'Retry' } }],
    },
  ],
  routes: [
    handle(listOutbox, async (caller) => {
      const { db, clock, locale, user, input } = caller;
      const where = and(
        input.status && eq(outbox.status, input.status),
        contains(input.keyword, outbox.recipient, outbox.summary),
      );
      const rows = db
        .select()
        .from(outbox)
        .where(where)
        .orderBy(desc(outbox.createdAt), desc(outbox.id));
      const mayRetry = hasPermission(user, ['system:outbox:retry']);
      return mapPage(await readPage(rows, db.$count(outbox, where), input), (row) => ({
        ...row,
        channelLabel: channelOf(caller, row)?.label[locale] ?? '',
        error: row.error?.[locale] ?? '',
        createTime: clock.format(row.createdAt),
        nextTryTime: row.status === 'pending' ? clock.format(row.dueAt) : null,
        sentTime: clock.format(row.sentAt),
        actions: mayRetry && RETRIABLE.includes(row.status) ? ['retry' as const] : [],
      }));
    }),

    handle(retryOutboxItem, async (caller) => {
      const { db, clock, input } = caller;
      await db.transaction(async (tx) => {
        const [row] = await tx
          .update(outbox)
          .set({ status: 'pending', dueAt: clock.now() })
          .where(and(eq(outbox.id, input.id), inArray(outbox.status, RETRIABLE)))
          .returning();
        if (!row) {
          throw refused({
            zh: '该消息已发出、正在发送或不存在',
            en: 'That message has been sent, is being sent or does not exist',
          });
        }
        await audit(tx, caller, retriedAction, { target: `${row.recipient}: ${row.summary}` });
      });
      await deliverNow(caller, [input.id]);
    }),
  ],
};
