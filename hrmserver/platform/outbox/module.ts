import { and, desc, eq } from 'drizzle-orm';
import { hasPermission } from '@/lib/common/permissions';
import { listOutbox, retryOutboxItem } from '@/lib/contract/outbox';
import { contains, mapPage, readPage } from '../database/queries';
import { handle } from '../http/route';
import type { Module } from '../module';
import {
  channelOf,
  deliverArrivals,
  deliveriesEnded,
  deliverNow,
  giveUpCutShort,
  sweep,
} from './deliver';
import { retriedAction } from './enqueue';
import { markForRetry, RETRIABLE } from './retry';
import { outbox } from './tables';

export const outboxModule: Module = {
  auditActions: [retriedAction],
  jobs: [
    {
      name: 'sweep-outbox',
      title: { zh: '发送队列中的消息', en: 'Send from the outbox' },
      cron: '* * * * *',
      run: sweep,
    },
  ],
  async start(services) {
    if (!services.settings.databaseUrl) await giveUpCutShort(services);
    const unsubscribe = deliverArrivals(services);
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
      const { db, input } = caller;
      await db.transaction((tx) => markForRetry(tx, caller, input.id));
      await deliverNow(caller, [input.id]);
    }),
  ],
};
