import { and, arrayContains, eq, lt, sql } from 'drizzle-orm';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { pathOfUse } from '@/lib/contract/seals';
import { SEAL, USE } from './policy';
import { seals, uses, type Use } from './tables';

export const keyOfNews = (id: number, cause: string): string => `seal:${id}:${cause}`;

export async function tellOfUse(
  db: Db,
  services: Services,
  userIds: number[],
  { id, title, areaPath }: Pick<Use, 'id' | 'title' | 'areaPath'>,
  { cause, ...content }: Text & { cause: string },
): Promise<void> {
  if (isQuiet(services)) return;
  const message = {
    key: keyOfNews(id, cause),
    title: { zh: title, en: title },
    content,
    link: areaPath || pathOfUse(id),
  };
  await tell(db, services, userIds, { ...message, type: 'info' });
}

export async function callKeepers(
  tx: Tx,
  services: Services,
  { requestId, status }: Ending,
): Promise<void> {
  if (status !== 'approved') return;
  await tx.update(uses).set({ state: 'ready' }).where(eq(uses.id, requestId));
  const use = await requireRow(tx, uses, USE, requestId);
  const { name, keeperIds } = await requireRow(tx, seals, SEAL, use.sealId);
  await tellOfUse(
    tx,
    services,
    keeperIds.filter((id) => id !== use.userId),
    use,
    {
      cause: 'ready',
      zh: `已批准使用${name}，请办理`,
      en: `It has been approved for ${name}, and waits for you`,
    },
  );
}

export const remindOfLoans: Job = {
  name: 'remind-of-seal-loans',
  title: { zh: '提醒归还印章', en: 'Remind of lent seals' },
  cron: '0 9 * * *',
  async run(services) {
    const today = services.clock.today();
    const overdue = await services.db
      .select({ use: uses, seal: seals })
      .from(uses)
      .innerJoin(seals, eq(seals.id, uses.sealId))
      .where(and(eq(uses.state, 'out'), lt(uses.dueDate, today)));
    for (const { use, seal } of overdue)
      await tellOfUse(services.db, services, [use.userId, ...seal.keeperIds], use, {
        cause: `overdue:${today}`,
        zh: `${seal.name}应于 ${use.dueDate} 归还`,
        en: `${seal.name} was due back on ${use.dueDate}`,
      });
  },
};

const isKeptBy = (userId: number): ReturnType<typeof arrayContains> =>
  arrayContains(seals.keeperIds, [userId]);

/** Custody of a seal is given by name, so it does not pass to a successor. */
export const sealsHandOver: HandOver = {
  async describe(db, leaverId) {
    const namesOf = (rows: { name: string }[]): string => rows.map(({ name }) => name).join(', ');
    const kept = namesOf(
      await db.select({ name: seals.name }).from(seals).where(isKeptBy(leaverId)),
    );
    const borrowed = namesOf(
      await db
        .select({ name: seals.name })
        .from(uses)
        .innerJoin(seals, eq(seals.id, uses.sealId))
        .where(and(eq(uses.userId, leaverId), eq(uses.state, 'out'))),
    );
    return [
      kept !== '' && {
        zh: `不再保管这些印章，请另行指定保管人：${kept}`,
        en: `These seals lose them as a keeper, and need another: ${kept}`,
      },
      borrowed !== '' && {
        zh: `借出未还的印章：${borrowed}`,
        en: `Seals that they have not brought back: ${borrowed}`,
      },
    ].filter((line) => line !== false);
  },

  async run(tx, _services, { leaverId }) {
    await tx
      .update(seals)
      .set({
        keeperIds: sql`array_remove(${seals.keeperIds}, ${leaverId})`,
        version: sql`${seals.version} + 1`,
      })
      .where(isKeptBy(leaverId));
  },
};
