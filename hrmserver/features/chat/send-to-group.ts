import type { Tx } from '@/hrmserver/platform/database/database';
import { enqueue } from '@/hrmserver/platform/outbox/enqueue';
import type { Services } from '@/hrmserver/platform/services';
import type { ChatContent } from '@/lib/common/chat';
import type { Text } from '@/lib/common/locale';
import { robotChannel } from './robot-channel';
import { chatMessages, type NoticeGroup } from './tables';

const SUMMARY_LENGTH = 200;

export type Recipient = Pick<NoticeGroup, 'id' | 'name' | 'service'>;

export interface GroupMessage {
  /** Names its cause, so that one cause sends one message. */
  key: string;
  purpose: Text;
  content: ChatContent;
  staleAt?: Date;
  watcherId?: number;
}

/** Resolves to its id in the outbox, which the caller gives to `deliverNow` after its commit. */
export async function sendToGroup(
  tx: Tx,
  services: Services,
  group: Recipient,
  { key, ...message }: GroupMessage,
): Promise<number | undefined> {
  const { text, link } = message.content;
  const words = `${link?.title ?? ''} ${text}`.replace(/\s+/g, ' ').trim();
  const outboxId = await enqueue(tx, services, robotChannel, {
    key,
    recipient: group.name,
    summary: [...words].slice(0, SUMMARY_LENGTH).join(''),
    payload: null,
    deliveredByCaller: true,
  });
  if (outboxId === undefined) return undefined;
  await tx
    .insert(chatMessages)
    .values({ ...message, outboxId, groupId: group.id, service: group.service });
  return outboxId;
}
