import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { noteOn, notInvolved } from '@/hrmserver/features/approvals/public';
import { withdrawLeaving } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import type { cancelJobChange } from '@/lib/contract/job-changes';
import { recordApproved } from './leaving';
import { mayCancel } from './policy';
import { setState, settle } from './settle';
import { CHANGE, jobChanges } from './tables';
import { carryOut } from './transfer';

/** For a flow that ends with no decision, such as one that has no approver's step. */
async function actingAs(tx: Tx, services: Services, id: number): Promise<SignedIn> {
  const account = only(await tx.select().from(users).where(eq(users.id, id)));
  const user = { ...account, sessionId: 0, roles: [], roleList: [], permissions: [] };
  return { ...services, user, locale: 'zh', address: '' };
}

export async function endRequest(
  tx: Tx,
  services: Services,
  { requestId, status, approver }: Ending,
): Promise<void> {
  const change = await lockRow(tx, jobChanges, CHANGE, { id: requestId });
  if (status !== 'approved')
    return setState(tx, change, status === 'rejected' ? status : 'cancelled');
  if (change.type === 'leaving')
    return recordApproved(tx, approver ?? (await actingAs(tx, services, change.askerId)), change);
  if (change.day > services.clock.today()) return settle(tx, services, change, 'scheduled');
  await carryOut(tx, approver ?? services, change);
}

export function cancel(
  caller: SignedIn,
  { id, note }: z.output<typeof cancelJobChange.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await excludeHandOver(tx);
    const found = await requireRow(tx, jobChanges, CHANGE, id);
    if (!(await mayCancel(tx, caller, found))) throw notInvolved();
    // A leaving is withdrawn under the person's lock, as it is from the staff record.
    const change = found.type === 'leaving' ? found : await lockRow(tx, jobChanges, CHANGE, { id });
    if (change.state !== 'scheduled')
      throw refused({
        zh: '只有已通过且尚未生效的可以取消',
        en: 'Only one that is approved and still ahead can be cancelled',
      });
    const outcome = { zh: `${caller.user.name}：${note}`, en: `${caller.user.name}: ${note}` };
    if (change.type === 'leaving') await withdrawLeaving(tx, caller, change.userId);
    await settle(tx, caller, change, 'cancelled', outcome);
    await noteOn(tx, caller, id, note);
  });
}
