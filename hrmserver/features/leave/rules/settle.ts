import type { LeavePolicy } from '@/lib/contract/leave-settings';
import {
  balanceOf,
  charge,
  chargeTo,
  giveBack,
  grantOf,
  inChargingOrder,
  openGrant,
  poolOf,
  post,
  spareOf,
  sumOf,
  validOn,
  yearGrant,
  type Account,
  type Grant,
  type Slot,
} from './account';
import { entitlementsOf, type Person } from './entitlement';

export interface Facts {
  person: Person;
  policy: LeavePolicy;
  today: string;
}

const NO_LONGER = { zh: '档案或规则已变更', en: 'The record or the policy has changed' };

/** A period that has ended keeps what it was given. */
function grantWhatIsDue(account: Account, { person, policy, today }: Facts): void {
  const due = entitlementsOf(person, policy, today);
  for (const { halves, note, ...terms } of due) {
    if (halves === 0 && !account.grants.some(({ key }) => key === terms.key)) continue;
    const grant = Object.assign(openGrant(account, terms), terms);
    post(account, grant, { kind: 'grant', halves: halves - (grant.sums.grant ?? 0), note });
  }
  for (const grant of account.grants) {
    if (grant.validTo < today || due.some(({ key }) => key === grant.key)) continue;
    post(account, grant, { kind: 'grant', halves: -(grant.sums.grant ?? 0), note: NO_LONGER });
  }
}

/** Booked days move to a grant that expires sooner, and off one that is overdrawn or no longer has their date. */
function moveBookings(account: Account): void {
  for (const slot of account.slots) {
    const from = grantOf(account, slot);
    const to = validOn(account, slot.pool, slot.day).find((grant) => spareOf(grant) > 0);
    if (!from || !to) continue;
    const isOutside = slot.day < from.validFrom || slot.day > from.validTo;
    if (!isOutside && to.validTo >= from.validTo && spareOf(from) >= 0) continue;
    giveBack(account, slot, 'move');
    chargeTo(account, to, slot, 'move');
  }
}

const yearOf = ({ validFrom }: Grant): number => Number(validFrom.slice(0, 4));

/** Worked out afresh whenever a closed year's balance moves. What was carried is not carried again. */
function carryOver(account: Account, year: number, policy: LeavePolicy): void {
  const own = account.grants
    .filter((grant) => poolOf(grant) === 'annual' && grant.source !== 'carry')
    .filter((grant) => yearOf(grant) === year)
    .sort(inChargingOrder);
  const limit = own.find(({ carryDays }) => carryDays != null)?.carryDays ?? policy.carryDays;
  for (const grant of own) grant.carryDays = limit;
  if (own.every((grant) => balanceOf(grant) === 0)) return;
  let left = Math.min(Math.max(sumOf(own, spareOf), 0), limit * 2);
  let moved = 0;
  for (const grant of own) {
    const share = Math.min(Math.max(spareOf(grant), 0), left);
    const more = share + (grant.sums.carryOut ?? 0);
    post(account, grant, { kind: 'carryOut', halves: -more });
    [left, moved] = [left - share, moved + more];
  }
  if (moved === 0) return;
  const carried = openGrant(account, yearGrant('carry', year + 1, policy.carryUntil));
  post(account, carried, { kind: 'carryIn', halves: moved });
}

/**
 * Brings an account up to today: grants, carry-over and expiry. It posts differences only, so it can
 * run at any time and any number of times. What was overdrawn is written off, never recovered.
 */
export function settle(account: Account, facts: Facts): void {
  const ended = (): Grant[] => account.grants.filter(({ validTo }) => validTo < facts.today);
  grantWhatIsDue(account, facts);
  moveBookings(account);
  const thisYear = Number(facts.today.slice(0, 4));
  const years = [...new Set(ended().map(yearOf))].filter((year) => year < thisYear).sort();
  for (const year of years) {
    carryOver(account, year, facts.policy);
    moveBookings(account);
  }
  for (const grant of ended()) post(account, grant, { kind: 'expire', halves: -balanceOf(grant) });
}

const overdraftOf = ({ grants }: Account): number =>
  sumOf(grants, (grant) => Math.max(0, -spareOf(grant)));

/**
 * Holds the days of a new request, and answers whether the balance covers them. Leave filed late for
 * last year is not covered by days that were carried over and have been spent.
 */
export function hold(account: Account, slots: Slot[], facts: Facts): boolean {
  const before = overdraftOf(account);
  account.slots.push(...slots);
  const covered = slots
    .filter((slot) => slot.isCounted)
    .map((slot) => charge(account, slot, 'hold'));
  settle(account, facts);
  return covered.every(Boolean) && overdraftOf(account) <= before;
}
