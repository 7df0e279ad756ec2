import { and, between, eq, ne } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { changeAccounts, readAccounts } from './accounts';
import { post, spareOf, sumOf, validOn, type Account, type Grant } from './rules/account';
import { settle } from './rules/settle';
import { leaves, leaveSlots } from './tables';

/** Each half day of leave in a period that is not paid in full. */
export async function findShortPaid(
  db: Db,
  ids: number[],
  first: string,
  last: string,
): Promise<{ userId: number; day: string; pay: 'sick' | 'none'; isPending: boolean }[]> {
  const rows = await db
    .select({
      userId: leaveSlots.userId,
      day: leaveSlots.day,
      pay: leaves.pay,
      state: leaves.state,
    })
    .from(leaveSlots)
    .innerJoin(leaves, eq(leaves.id, leaveSlots.leaveId))
    .where(
      and(
        amongIds(leaveSlots.userId, ids),
        between(leaveSlots.day, first, last),
        ne(leaves.pay, 'full'),
      ),
    );
  return rows.flatMap(({ pay, state, ...half }) =>
    pay === 'full' ? [] : { ...half, pay, isPending: state === 'pending' },
  );
}

/** The days that the company gives beyond the law's are not paid out. */
const payableOn = (account: Account, day: string): Grant[] =>
  validOn(account, 'annual', day).filter(({ source }) => source !== 'extra');

/** By person, the days of annual leave that they have left on their last day. */
export async function findUntaken(
  db: Db,
  today: string,
  lastDays: Map<number, string>,
): Promise<Map<number, number>> {
  if (lastDays.size === 0) return new Map();
  const accounts = await readAccounts(db, today, [...lastDays.keys()]);
  return new Map(
    accounts.map((account) => {
      settle(account, account);
      const halves = sumOf(payableOn(account, lastDays.get(account.userId) ?? today), spareOf);
      return [account.userId, Math.max(0, halves) / 2];
    }),
  );
}

/** Takes leavers' days off their balance, as far as it goes, so that none is also taken or carried over. */
export async function payOutLeave(
  tx: Tx,
  services: Services,
  payouts: { userId: number; day: string; days: number }[],
  note: Text,
): Promise<void> {
  const byPerson = new Map(payouts.map((payout) => [payout.userId, payout]));
  await changeAccounts(tx, services, [...byPerson.keys()], (account) => {
    const { day = '', days = 0 } = byPerson.get(account.userId) ?? {};
    let owed = days * 2;
    for (const grant of payableOn(account, day)) {
      const halves = Math.min(owed, Math.max(0, spareOf(grant)));
      post(account, grant, { kind: 'adjust', halves: -halves, note });
      owed -= halves;
    }
  });
}
