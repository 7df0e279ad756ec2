import { and, eq, lte, ne } from 'drizzle-orm';
import { changeJob } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { Refusal } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { settle } from './settle';
import { CHANGE, jobChanges, type Change, type Line } from './tables';

export const HAS_LEFT = { zh: '该员工已离职', en: 'They have left' };

function goneText({ field, after }: Line): Text {
  const { zh, en } = STAFF_LABELS[field];
  return {
    zh: `新的${zh}“${after}”已不可用，档案未作任何变更，请重新发起`,
    en: `The new ${en.toLowerCase()}, ${after}, is no longer available. Nothing was changed; ask again`,
  };
}

/** All of it or none. Resolves to why not. */
async function tryTransfer(tx: Tx, services: Services, change: Change): Promise<Text | undefined> {
  const { userId, target, day, lines } = change;
  const hasLeft = async (id: number): Promise<boolean> =>
    (await tx.$count(users, and(eq(users.id, id), hasNotLeft(services)))) === 0;
  const account = only(
    await tx.select().from(users).where(eq(users.id, userId)).for('no key update'),
  );
  if (await hasLeft(userId)) return HAS_LEFT;
  const manager = lines.find(({ field }) => field === 'managerId');
  if (manager && target.managerId && (await hasLeft(target.managerId))) return goneText(manager);
  try {
    // It refuses before it writes.
    await changeJob(tx, services, account, target, day);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const line = lines.find(({ field }) => error.fields?.[field]);
    return line && line !== manager ? goneText(line) : error.text;
  }
}

export async function carryOut(tx: Tx, services: Services, change: Change): Promise<void> {
  const fault = await tryTransfer(tx, services, change);
  await settle(tx, services, change, fault ? 'failed' : 'done', fault);
}

export const carryOutTransfers: Job = {
  name: 'carry-out-transfers',
  title: { zh: '执行到期的调动', en: 'Carry out transfers' },
  cron: '0 * * * *',
  async run(services) {
    const { db, clock, log } = services;
    const due = await db
      .select({ id: jobChanges.id })
      .from(jobChanges)
      .where(
        and(
          eq(jobChanges.state, 'scheduled'),
          ne(jobChanges.type, 'leaving'),
          lte(jobChanges.day, clock.today()),
        ),
      )
      .orderBy(jobChanges.day, jobChanges.id);
    for (const { id } of due) {
      await db
        .transaction(async (tx) => {
          await excludeHandOver(tx);
          const change = await lockRow(tx, jobChanges, CHANGE, { id });
          if (change.state === 'scheduled') await carryOut(tx, services, change);
        })
        .catch((err: unknown) => log.error({ err, id }, 'A transfer could not be carried out'));
    }
  },
};
