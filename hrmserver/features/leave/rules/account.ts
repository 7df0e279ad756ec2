import type { Text } from '@/lib/common/locale';
import type { Half } from '@/lib/contract/leave';
import { GRANT_SOURCES, type EntryKind, type GrantSource } from '@/lib/contract/leave-balances';
import type { Pool } from '@/lib/contract/leave-settings';

// Every amount here is a whole number of half days.

export interface GrantTerms {
  key: string;
  source: GrantSource;
  childName: string;
  validFrom: string;
  validTo: string;
}

export interface Grant extends GrantTerms {
  carryDays?: number | null;
  /** Of its ledger entries. */
  sums: Partial<Record<EntryKind, number>>;
}

/** Half a day of leave that draws on a balance. */
export interface Slot {
  leaveId: number;
  day: string;
  half: Half;
  pool: Pool;
  isCounted: boolean;
  grantKey: string | null;
}

export interface Posting {
  grantKey: string;
  kind: EntryKind;
  halves: number;
  leaveId?: number;
  note?: Text;
}

/** One person's balances in memory, with the entries that are yet to be stored. */
export interface Account {
  grants: Grant[];
  slots: Slot[];
  posted: Posting[];
}

export function yearGrant(source: GrantSource, year: number, until = '12-31'): GrantTerms {
  const [validFrom, validTo] = [`${year}-01-01`, `${year}-${until}`];
  return { key: `${source}:${year}`, source, childName: '', validFrom, validTo };
}

export const poolOf = ({ source }: GrantTerms): Pool =>
  source === 'child' ? 'childcare' : 'annual';

export const sumOf = <Item>(items: Item[], amount: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amount(item), 0);

export const balanceOf = ({ sums }: Grant): number => sumOf(Object.values(sums), (sum) => sum);

/** The balance before its period was closed, which leave filed late can still draw on. */
export const spareOf = (grant: Grant): number =>
  balanceOf(grant) - (grant.sums.expire ?? 0) - (grant.sums.carryOut ?? 0);

/** The order of charging: what expires first, and then the statutory days before the company's. */
export const inChargingOrder = (a: GrantTerms, b: GrantTerms): number =>
  a.validTo.localeCompare(b.validTo) ||
  GRANT_SOURCES.indexOf(a.source) - GRANT_SOURCES.indexOf(b.source) ||
  a.key.localeCompare(b.key);

export function validOn({ grants }: Account, pool: Pool, first: string, last = first): Grant[] {
  return grants
    .filter((grant) => poolOf(grant) === pool && grant.validFrom <= last && grant.validTo >= first)
    .sort(inChargingOrder);
}

/** The grant with these terms, made if it is not there yet. */
export function openGrant(account: Account, terms: GrantTerms): Grant {
  const found = account.grants.find(({ key }) => key === terms.key);
  if (found) return found;
  const { key, source, childName, validFrom, validTo } = terms;
  const grant = { key, source, childName, validFrom, validTo, sums: {} };
  account.grants.push(grant);
  return grant;
}

/** The halves of one leave on one grant make one line. */
export function post(account: Account, grant: Grant, entry: Omit<Posting, 'grantKey'>): void {
  const { kind, halves, leaveId } = entry;
  if (halves === 0) return;
  grant.sums[kind] = (grant.sums[kind] ?? 0) + halves;
  const same = account.posted.find(
    (old) => leaveId && old.leaveId === leaveId && old.kind === kind && old.grantKey === grant.key,
  );
  if (same) same.halves += halves;
  else account.posted.push({ ...entry, grantKey: grant.key });
}

export const grantOf = ({ grants }: Account, { grantKey }: Slot): Grant | undefined =>
  grants.find(({ key }) => key === grantKey);

export function chargeTo(account: Account, grant: Grant, slot: Slot, kind: EntryKind): void {
  slot.grantKey = grant.key;
  post(account, grant, { kind, halves: -1, leaveId: slot.leaveId });
}

/** Charges even what the balance does not cover, and answers whether it did cover it. */
export function charge(account: Account, slot: Slot, kind: EntryKind): boolean {
  const valid = validOn(account, slot.pool, slot.day);
  const isCovered = sumOf(valid, spareOf) > 0;
  const grant = valid.find((one) => spareOf(one) > 0) ?? valid.at(-1);
  if (grant) chargeTo(account, grant, slot, kind);
  return isCovered;
}

export function giveBack(account: Account, slot: Slot, kind: EntryKind): void {
  const grant = grantOf(account, slot);
  if (grant) post(account, grant, { kind, halves: 1, leaveId: slot.leaveId });
  slot.grantKey = null;
}

/** Takes days off as leave would, so that none which is taken off can expire as well. */
export function deduct(account: Account, grants: Grant[], halves: number, note: Text): void {
  let owed = halves;
  for (const grant of grants) {
    const share = Math.min(owed, Math.max(0, balanceOf(grant)));
    post(account, grant, { kind: 'adjust', halves: -share, note });
    owed -= share;
  }
}

/** In days. */
export function totalsOf(
  account: Account,
  pool: Pool,
  today: string,
): Record<'given' | 'taken' | 'left', number> {
  const valid = validOn(account, pool, today);
  const given = sumOf(valid, ({ sums }) =>
    sumOf([sums.grant, sums.carryIn, sums.adjust], (sum) => sum ?? 0),
  );
  const left = sumOf(valid, balanceOf);
  return { given: given / 2, taken: (given - left) / 2, left: left / 2 };
}
