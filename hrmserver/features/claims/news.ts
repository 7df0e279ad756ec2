import { isQuiet, onApprovalsChange } from '@/hrmserver/features/approvals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import { tell } from '@/hrmserver/platform/messages/tell';
import { theseUsers, type LiveTopic } from '@/hrmserver/platform/realtime/live-topic';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { claimPathOf, getClaim, getClaimDesk, listClaims } from '@/lib/contract/claims';
import type { Claim } from './tables';

/** It carries the ids of claimants. */
const paymentChanged: LiveTopic = {
  name: 'claims.paid',
  calls: [listClaims, getClaim],
  audience: theseUsers,
};

export const claimTopics = [paymentChanged, onApprovalsChange([listClaims, getClaimDesk])];

export async function tellClaimant(
  tx: Tx,
  services: Services,
  { id, userId, title }: Claim,
  cause: string,
  content: Text,
): Promise<void> {
  if (isQuiet(services)) return;
  await tell(tx, services, [userId], {
    key: `claim:${id}:${cause}`,
    type: 'info',
    title: { zh: title, en: title },
    content,
    link: claimPathOf(id),
  });
  await publish(tx, paymentChanged, [userId]);
}
