import { and, eq, inArray, isNotNull, sql } from 'drizzle-orm';
import { pastEmployments, staffRecords } from '@/hrmserver/features/organisation/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import type { Services } from '@/hrmserver/platform/services';
import type { Account, Grant, Slot } from './rules/account';
import type { Person } from './rules/entitlement';
import { settle, type Facts } from './rules/settle';
import { leaveEntries, leaveGrants, leaves, leaveSlots, leaveTypes, policies } from './tables';

export interface OpenAccount extends Account, Facts {
  userId: number;
}

export const PEOPLE_AT_A_TIME = 200;
const ROWS_PER_INSERT = 1000;

const NO_RECORD: Person = { careerStartDate: null, hireDate: null, leaveDate: null, children: [] };

/** Every change to leave takes this, so that none can overdraw or miss a change of the calendar. */
export const lockLeave = (tx: Tx): Promise<void> => oneAtATime(tx, 'leave');

export const findPolicy = async (db: Db): Promise<typeof policies.$inferSelect> =>
  only(await db.select().from(policies));

export function inGroupsOf<Item>(size: number, items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

/** As they are stored, which may be behind today: `settle` them before they are shown. */
export async function readAccounts(db: Db, today: string, ids: number[]): Promise<OpenAccount[]> {
  const policy = await findPolicy(db);
  const { userId, careerStartDate, hireDate, leaveDate, children } = staffRecords;
  const people = await db
    .select({ userId, careerStartDate, hireDate, leaveDate, children })
    .from(staffRecords)
    .where(inArray(userId, ids));
  const past = await db.select().from(pastEmployments).where(inArray(pastEmployments.userId, ids));
  const grants = await db.select().from(leaveGrants).where(inArray(leaveGrants.userId, ids));
  const { grantKey, kind } = leaveEntries;
  const sums = await db
    .select({
      userId: leaveEntries.userId,
      grantKey,
      kind,
      halves: sql<number>`sum(${leaveEntries.halves})::int`,
    })
    .from(leaveEntries)
    .where(inArray(leaveEntries.userId, ids))
    .groupBy(leaveEntries.userId, grantKey, kind);
  const slots = await db
    .select({ slot: leaveSlots, pool: leaveTypes.pool })
    .from(leaveSlots)
    .innerJoin(leaves, eq(leaves.id, leaveSlots.leaveId))
    .innerJoin(leaveTypes, eq(leaveTypes.id, leaves.typeId))
    .where(and(inArray(leaveSlots.userId, ids), isNotNull(leaveTypes.pool)))
    .orderBy(leaveSlots.day, leaveSlots.half);

  const accounts = new Map<number, OpenAccount>(
    ids.map((id) => [
      id,
      { userId: id, person: NO_RECORD, policy, today, grants: [], slots: [], posted: [] },
    ]),
  );
  for (const record of people) {
    const person = { ...record, past: past.filter((spell) => spell.userId === record.userId) };
    Object.assign(accounts.get(record.userId) ?? {}, { person });
  }
  for (const { userId: id, ...terms } of grants)
    accounts.get(id)?.grants.push({ ...terms, sums: {} });
  for (const sum of sums) {
    const grant = accounts.get(sum.userId)?.grants.find(({ key }) => key === sum.grantKey);
    if (grant) grant.sums[sum.kind] = sum.halves;
  }
  for (const { slot, pool } of slots)
    if (pool) accounts.get(slot.userId)?.slots.push({ ...slot, pool });
  return [...accounts.values()];
}

const storedAs = (item: Grant | Slot): string =>
  'sums' in item ? `${item.validFrom} ${item.childName} ${item.carryDays}` : String(item.grantKey);

async function store(
  tx: Tx,
  { clock }: Services,
  accounts: OpenAccount[],
  before: Map<Grant | Slot, string>,
): Promise<void> {
  const isChanged = (item: Grant | Slot): boolean => before.get(item) !== storedAs(item);
  const grants = accounts.flatMap(({ userId, grants: all }) =>
    all.filter(isChanged).map((grant) => ({ ...grant, userId })),
  );
  for (const some of inGroupsOf(ROWS_PER_INSERT, grants)) {
    await tx
      .insert(leaveGrants)
      .values(some)
      .onConflictDoUpdate({
        target: [leaveGrants.userId, leaveGrants.key],
        set: {
          validFrom: sql`excluded.valid_from`,
          childName: sql`excluded.child_name`,
          carryDays: sql`excluded.carry_days`,
        },
      });
  }
  const entries = accounts.flatMap(({ userId, posted }) =>
    posted
      .filter(({ halves }) => halves !== 0)
      .map((entry) => ({ ...entry, userId, createdAt: clock.now() })),
  );
  for (const some of inGroupsOf(ROWS_PER_INSERT, entries))
    await tx.insert(leaveEntries).values(some);
  for (const { userId, slots } of accounts) {
    for (const { day, half, grantKey } of slots.filter(isChanged)) {
      const isIt = and(
        eq(leaveSlots.userId, userId),
        eq(leaveSlots.day, day),
        eq(leaveSlots.half, half),
      );
      await tx.update(leaveSlots).set({ grantKey }).where(isIt);
    }
  }
}

/** The one way to the ledger: `change` gets each account brought up to today, and the result is stored. */
export async function changeAccounts(
  tx: Tx,
  services: Services,
  userIds: number[],
  change?: (account: OpenAccount) => void,
): Promise<OpenAccount[]> {
  await lockLeave(tx);
  const all: OpenAccount[] = [];
  for (const ids of inGroupsOf(PEOPLE_AT_A_TIME, userIds)) {
    const accounts = await readAccounts(tx, services.clock.today(), ids);
    const items = accounts.flatMap(({ grants, slots }) => [...grants, ...slots]);
    const before = new Map(items.map((item) => [item, storedAs(item)]));
    for (const account of accounts) {
      settle(account, account);
      change?.(account);
      if (change) settle(account, account);
    }
    await store(tx, services, accounts, before);
    all.push(...accounts);
  }
  return all;
}

export function settleAccounts(services: Services, userIds: number[]): Promise<OpenAccount[]> {
  return services.db.transaction((tx) => changeAccounts(tx, services, userIds));
}
