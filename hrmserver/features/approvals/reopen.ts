import { eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import { findVersion, openCase, REQUEST } from './case';
import { begin } from './rules/actions';
import type { ValueLabels, Values } from './rules/values';
import { storeCase } from './store-case';
import { routeFor, summariesOf } from './submit';
import { requests } from './tables';

/**
 * Sends an approved request through its flow again, with some of its values changed. The area has
 * called `excludeHandOver` and checked that the caller may, and hears in `approvalEnded` how this
 * round ends too. The caller is not asked to approve it.
 */
export async function reopen(
  tx: Tx,
  caller: SignedIn,
  id: number,
  change: { values: Values; labels: ValueLabels; comment: string },
): Promise<void> {
  const old = await lockRow(tx, requests, REQUEST, { id });
  if (old.status !== 'approved')
    throw refused({
      zh: '只有已通过的申请可以重新审批',
      en: 'Only an approved request can be reopened',
    });
  const { design } = await findVersion(tx, old.kindId, old.versionNumber);
  const [values, labels] = [
    { ...old.values, ...change.values },
    { ...old.labels, ...change.labels },
  ];
  const row = {
    values,
    labels,
    status: 'running' as const,
    ...summariesOf(design, values, labels),
  };
  const request = only(await tx.update(requests).set(row).where(eq(requests.id, id)).returning());
  const opened = await openCase(tx, caller.clock, request, caller.user.id);
  await begin(opened.run, await routeFor(tx, old, design, values), opened.world, {
    kind: 'reopened',
    actorId: caller.user.id,
    comment: change.comment,
  });
  await storeCase(tx, caller, opened);
}
