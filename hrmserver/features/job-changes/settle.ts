import { eq } from 'drizzle-orm';
import { isQuiet, tasks } from '@/hrmserver/features/approvals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import {
  jobChangePath,
  STATE_NAMES,
  TYPE_NAMES,
  type ChangeState,
} from '@/lib/contract/job-changes';
import { jobChanges, type Change } from './tables';

export async function setState(
  tx: Tx,
  { id }: Pick<Change, 'id'>,
  state: ChangeState,
  outcome?: Text,
): Promise<void> {
  await tx.update(jobChanges).set({ state, outcome }).where(eq(jobChanges.id, id));
}

/** A failure goes to its approvers too, and to the person concerned only if they knew of the change. */
async function audienceOf(tx: Tx, change: Change, state: ChangeState): Promise<number[]> {
  const { askerId, userId } = change;
  if (state !== 'failed') return [askerId, userId];
  const approvers = await tx
    .select({ id: tasks.actorId })
    .from(tasks)
    .where(eq(tasks.requestId, change.id));
  return [
    askerId,
    ...(change.state === 'scheduled' ? [userId] : []),
    ...approvers.flatMap(({ id }) => id ?? []),
  ];
}

/** Stores what has become of an approved change, and says so. */
export async function settle(
  tx: Tx,
  services: Services,
  change: Change,
  state: ChangeState,
  outcome?: Text,
): Promise<void> {
  await setState(tx, change, state, outcome);
  if (isQuiet(services)) return;
  const { name } = only(await tx.select().from(users).where(eq(users.id, change.userId)));
  const [type, news] = [TYPE_NAMES[change.type], STATE_NAMES[state]];
  const message = {
    key: `job-change:${change.id}:${state}`,
    type: 'info' as const,
    title: { zh: `${news.zh}：${name}的${type.zh}`, en: `${news.en}: ${type.en} of ${name}` },
    content: outcome ?? { zh: `日期：${change.day}`, en: `Dated ${change.day}` },
  };
  await tell(tx, services, await audienceOf(tx, change, state), {
    ...message,
    link: jobChangePath(change.id),
  });
  const { managerId } = change.target;
  if (managerId && state !== 'failed') await tell(tx, services, [managerId], message);
}
