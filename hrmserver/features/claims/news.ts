import { isQuiet, onApprovalsChange } from '@/hrmserver/features/approvals/public';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { LiveTopic } from '@/hrmserver/platform/realtime/live-topic';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { getBatch, listBatches } from '@/lib/contract/claim-payments';
import {
  claimPathOf,
  getClaim,
  getClaimDesk,
  listClaims,
  REVIEW_CLAIMS,
} from '@/lib/contract/claims';
import type { Claim } from './tables';

/** It carries the ids of claimants. */
const claimsChanged: LiveTopic = {
  name: 'claims.changed',
  calls: [listClaims, getClaim, getClaimDesk, listBatches, getBatch],
  audience: async (db, ids) => [...new Set([...ids, ...(await findPermitted(db, REVIEW_CLAIMS))])],
};

export const claimTopics = [claimsChanged, onApprovalsChange([listClaims, getClaimDesk])];

export const publishChange = (tx: Tx, changed: { userId: number }[]): Promise<void> =>
  publish(
    tx,
    claimsChanged,
    changed.map(({ userId }) => userId),
  );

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
}
