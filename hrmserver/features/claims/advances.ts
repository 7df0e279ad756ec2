import { and, eq, lt, sql } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { minus, withSign } from '@/lib/common/money';
import { claimPathOf } from '@/lib/contract/claims';
import { claims, settlements } from './tables';

/** Whatever pays, offsets or undoes either takes this, after its request's row if it has one. */
export const lockMoney = (tx: Tx): Promise<void> => oneAtATime(tx, 'claims:money');

export const isOutstanding = sql`${claims.type} = 'advance' and ${claims.settled} < ${claims.approved} and ${claims.payState} = 'paid'`;

export interface Outstanding {
  id: number;
  number: string;
  title: string;
  /** What is left of it. */
  amount: string;
}

/** The oldest first. */
export async function findOutstanding(db: Db, userId: number): Promise<Outstanding[]> {
  const rows = await db
    .select()
    .from(claims)
    .where(and(eq(claims.userId, userId), isOutstanding))
    .orderBy(claims.id);
  return rows.map(({ id, title, approved, settled }) => ({
    id,
    title,
    number: numberOf(id),
    amount: minus(approved, settled),
  }));
}

export async function settleAdvance(
  tx: Tx,
  { clock }: Services,
  row: Omit<typeof settlements.$inferInsert, 'createdAt'>,
): Promise<void> {
  await tx.insert(settlements).values({ ...row, createdAt: clock.now() });
  await tx
    .update(claims)
    .set({ settled: sql`${claims.settled} + ${row.amount}::numeric` })
    .where(eq(claims.id, row.advanceId));
}

/** Once in each month that an advance is overdue. */
export const remindOfAdvances: Job = {
  name: 'remind-of-advances',
  title: { zh: '提醒到期借款', en: 'Remind of advances' },
  cron: '0 9 * * *',
  async run(services) {
    const { db, clock } = services;
    const today = clock.today();
    const overdue = await db
      .select()
      .from(claims)
      .where(and(isOutstanding, lt(claims.dueDate, today)));
    for (const { id, userId, title, dueDate, approved, settled } of overdue) {
      const left = withSign(minus(approved, settled));
      await tell(db, services, [userId], {
        key: `advance-overdue:${id}:${today.slice(0, 7)}`,
        type: 'info',
        title: { zh: `借款逾期未结清：${title}`, en: `An advance is overdue: ${title}` },
        content: {
          zh: `应于 ${dueDate} 结清，还有 ${left}，请报销或还款`,
          en: `It was due on ${dueDate}. Claim for the ${left} that is left, or repay it`,
        },
        link: claimPathOf(id),
      });
    }
  },
};
