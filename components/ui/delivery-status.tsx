import type { ReactNode } from 'react';
import { defineMessages } from '@/lib/client/i18n';
import type { DeliveryStatus } from '@/lib/contract/outbox';
import { useMessages } from './locale';
import { Tag } from './tag';
import type { Tone } from './theme';

export const deliveryMessages = defineMessages<Record<DeliveryStatus, string>>({
  zh: {
    pending: '等待发送',
    sending: '发送中',
    sent: '已发送',
    failed: '失败',
    uncertain: '结果未知',
  },
  en: {
    pending: 'Waiting',
    sending: 'Sending',
    sent: 'Sent',
    failed: 'Failed',
    uncertain: 'Uncertain',
  },
});

const TONES: Record<DeliveryStatus, Tone> = {
  pending: 'info',
  sending: 'primary',
  sent: 'success',
  failed: 'error',
  uncertain: 'warning',
};

/** The state of anything that leaves through the outbox. */
export function DeliveryTag({ status }: { status?: DeliveryStatus }): ReactNode {
  const t = useMessages(deliveryMessages);
  return status && <Tag tone={TONES[status]}>{t[status]}</Tag>;
}
