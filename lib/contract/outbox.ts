import * as z from 'zod';
import { call, nothing, permission } from './call';
import { id, line, pageOf, paging, time } from './fields';

/** `uncertain`: the other side may or may not have taken it, so only a person sends it again. */
export const deliveryStatus = z.enum(['pending', 'sending', 'sent', 'failed', 'uncertain']);
export type DeliveryStatus = z.infer<typeof deliveryStatus>;

export const outboxItem = z.object({
  id,
  /** The kind of message, in the language of the request. */
  channelLabel: z.string(),
  recipient: z.string(),
  summary: z.string(),
  status: deliveryStatus,
  attempts: z.number(),
  error: z.string(),
  createTime: time,
  nextTryTime: time.nullable(),
  sentTime: time.nullable(),
  actions: z.array(z.enum(['retry'])),
});

export const listOutbox = call('GET /sysOutbox/page', {
  summary: 'Everything that has left the system or is waiting to, newest first',
  access: permission('system:outbox:list'),
  request: z.object({
    ...paging,
    status: deliveryStatus.optional(),
    /** Part of the recipient or the summary. */
    keyword: line(100).optional(),
  }),
  reply: pageOf(outboxItem),
  bundledOnly: true,
});

export const retryOutboxItem = call('POST /sysOutbox/retry/{id}', {
  summary: 'Try again now',
  access: permission('system:outbox:retry'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
