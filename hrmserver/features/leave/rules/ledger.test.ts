import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dayAfter, daysFrom } from '@/lib/common/days';
import {
  balanceOf,
  deduct,
  validOn,
  giveBack,
  openGrant,
  post,
  sumOf,
  totalsOf,
  yearGrant,
  type Account,
} from './account';
import { entitlementsOf, statutoryDays } from './entitlement';
import { halfDaysOf } from './period';
import { hold, settle, type Facts } from './settle';

test.each([
  ['2024-01-01', '2026-07-01', null, 2],
  ['2014-07-01', '2026-07-01', null, 5],
  ['2020-01-01', '2026-10-20', null, 1],
  ['2020-01-01', '2026-10-21', null, 0],
  ['2020-01-01', '2021-01-01', '2026-11-25', 4],
  ['2006-01-01', '2021-01-01', null, 15],
  ['2026-02-01', '2026-02-01', null, 0],
  ['2025-07-01', '2025-07-01', null, 2],
  ['2016-07-01', '2020-01-01', null, 7],
  ['2010-01-01', '2027-01-04', null, 0],
  ['2010-01-01', '2020-01-01', '2025-12-31', 0],
])(
  'working since %s, here from %s to %s, gives %d days in 2026',
  (careerStartDate, hireDate, leaveDate, days) => {
    expect(statutoryDays(2026, { careerStartDate, hireDate, leaveDate })).toBe(days);
  },
);

const policy = {
  extraDays: 0,
  carryDays: 10,
  carryUntil: '03-31',
  childcareDays: 5,
  childcareAge: 3,
  isStacked: true,
};
const person = {
  careerStartDate: '2000-01-01',
  hireDate: '2020-01-01',
  leaveDate: null,
  children: [],
};

function opened(today: string, more: Partial<Facts> = {}) {
  const account: Account & Facts = {
    grants: [],
    slots: [],
    posted: [],
    person,
    policy,
    today,
    ...more,
  };
  let leaves = 0;
  settle(account, account);
  return {
    account,
    on(day: string) {
      account.today = day;
      settle(account, account);
      return totalsOf(account, 'annual', day).left;
    },
    take(firstDay: string, days: number) {
      const leave = { leaveId: ++leaves, pool: 'annual' as const, isCounted: true, grantKey: null };
      const halfDays = halfDaysOf({
        firstDay,
        firstHalf: 'am',
        lastDay: dayAfter(firstDay, days - 1),
        lastHalf: 'pm',
      });
      const trial = structuredClone(account);
      const isCovered = hold(
        trial,
        halfDays.map((one) => ({ ...one, ...leave })),
        trial,
      );
      if (isCovered) Object.assign(account, trial);
      return isCovered;
    },
    cancel(leaveId: number) {
      for (const slot of account.slots)
        if (slot.leaveId === leaveId) giveBack(account, slot, 'reverse');
      account.slots = account.slots.filter(({ grantKey }) => grantKey);
      settle(account, account);
    },
  };
}

test('only the unused part of what was carried over expires, however often it is settled', () => {
  const { account, on, take } = opened('2025-06-01');
  take('2026-02-02', 8);
  expect([on('2026-01-01'), on('2026-03-31'), on('2026-04-01')]).toEqual([17, 17, 15]);
  const expired = account.posted.filter(({ kind }) => kind === 'expire');
  expect(expired.map(({ grantKey, halves }) => [grantKey, halves / 2])).toEqual([
    ['statutory:2025', -5],
    ['carry:2026', -2],
  ]);
  const lines = account.posted.length;
  on('2026-04-02');
  expect(account.posted).toHaveLength(lines);
});

test('leave filed late for last year comes out of what lapsed, then of what was carried', () => {
  const { on, take } = opened('2025-06-01');
  expect(on('2026-01-05')).toBe(25);
  expect([take('2025-12-01', 7), on('2026-01-05')]).toEqual([true, 23]);
  expect([take('2026-02-01', 23), take('2025-12-20', 1)]).toEqual([true, false]);
});

test('days taken off while carry-over is valid do not expire as well', () => {
  const { account, on } = opened('2025-06-01');
  on('2026-02-01');
  deduct(account, validOn(account, 'annual', '2026-02-01'), 44, { zh: '期初', en: 'Opening' });
  expect([on('2026-02-01'), on('2026-04-01')]).toEqual([3, 3]);
});

test('a closed year keeps the limit that it closed with', () => {
  const { account, on, take, cancel } = opened('2025-06-01');
  take('2025-12-01', 1);
  on('2026-02-01');
  account.policy = { ...policy, carryDays: 2 };
  cancel(1);
  expect(on('2026-02-01')).toBe(25);
});

test('days booked past a shortened carry-over move to the year', () => {
  const { account, on, take } = opened('2025-06-01');
  on('2026-01-10');
  take('2026-03-10', 5);
  account.grants.find(({ key }) => key === 'carry:2026')!.validTo = '2026-02-28';
  expect(on('2026-03-01')).toBe(10);
});

test('someone rehired keeps what they earned earlier in the year', () => {
  const past = [{ hireDate: '2020-01-01', leaveDate: '2026-06-30' }];
  expect(
    statutoryDays(2026, {
      careerStartDate: '2012-01-01',
      hireDate: '2026-09-01',
      leaveDate: null,
      past,
    }),
  ).toBe(8);
});

test("a leaver's year is prorated, and what they took beyond it is written off", () => {
  const { account, on, take } = opened('2026-01-01');
  take('2026-02-01', 10);
  account.person = { ...person, leaveDate: '2026-03-14' };
  expect([on('2026-03-01'), on('2027-01-01')]).toEqual([-7, 0]);
});

test("childcare years run from the child's birthday, and add up only where they stack", () => {
  const children = [
    { name: 'b', birthDate: '2025-09-01' },
    { name: 'a', birthDate: '2024-02-29' },
  ];
  const years = (isStacked: boolean) =>
    entitlementsOf({ ...person, children }, { ...policy, isStacked }, '2026-03-02')
      .filter(({ source }) => source === 'child')
      .map(({ childName, validFrom, validTo }) => `${childName} ${validFrom} ${validTo}`);
  expect(years(true)).toEqual([
    'a 2026-03-01 2027-02-28',
    'b 2025-09-01 2026-08-31',
    'b 2026-09-01 2027-08-31',
    'b 2027-09-01 2028-08-31',
  ]);
  expect(years(false)).toEqual([
    'a 2026-03-01 2027-02-28',
    'b 2027-03-01 2027-08-31',
    'b 2027-09-01 2028-08-31',
  ]);
});

test('whatever is taken, cancelled or given as time passes, balances equal the ledger and no day is made up', () => {
  const move = fc.record({
    kind: fc.constantFrom('wait', 'take', 'take', 'cancel', 'give'),
    a: fc.integer({ min: -120, max: 200 }),
    b: fc.integer({ min: 1, max: 9 }),
  });
  fc.assert(
    fc.property(fc.array(move, { maxLength: 25, size: 'max' }), (moves) => {
      const { account, on, take, cancel } = opened('2025-10-01');
      for (const { kind, a, b } of moves) {
        const { today } = account;
        if (kind === 'wait') on(dayAfter(today, Math.abs(a)));
        if (kind === 'cancel') cancel(b);
        if (kind === 'give') {
          post(account, openGrant(account, yearGrant('adjust', Number(today.slice(0, 4)))), {
            kind: 'adjust',
            halves: b,
          });
          on(today);
        }
        const days = daysFrom(dayAfter(today, a), dayAfter(today, a + b - 1));
        if (kind === 'take' && !account.slots.some(({ day }) => days.includes(day)))
          take(days[0]!, b);

        const sum = (wanted: (entry: Account['posted'][0]) => boolean) =>
          sumOf(account.posted.filter(wanted), ({ halves }) => halves);
        for (const grant of account.grants) {
          const paidFor = account.slots.filter(({ grantKey }) => grantKey === grant.key);
          expect(balanceOf(grant)).toBe(sum(({ grantKey }) => grantKey === grant.key));
          expect(balanceOf(grant)).toBeGreaterThanOrEqual(0);
          expect(grant.sums.expire ?? 0).toBeLessThanOrEqual(0);
          expect(
            sum(({ grantKey, leaveId }) => grantKey === grant.key && !!leaveId) + paidFor.length,
          ).toBe(0);
          expect(paidFor.filter(({ day }) => day < grant.validFrom || day > grant.validTo)).toEqual(
            [],
          );
          if (grant.validTo < account.today) expect(balanceOf(grant)).toBe(0);
        }
        expect(sum((entry) => entry.kind.startsWith('carry'))).toBe(0);
      }
    }),
    { seed: 8, numRuns: 150 },
  );
});
