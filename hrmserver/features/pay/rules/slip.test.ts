import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { daysFrom, isWeekend } from '@/lib/common/days';
import { decimalOf, scaled } from '@/lib/common/decimals';
import { minus, sumOf } from '@/lib/common/money';
import { endsOfMonth } from '@/lib/common/months';
import { salaryTerms } from '@/lib/contract/pay-people';
import { BEIJING, NATIONAL } from '../presets';
import { BUILT_IN_ITEMS, USUAL_FORMULAS } from '../schemes/built-in';
import { formulasOf, type Item } from './book';
import type { Figures, Person, Setting } from './facts';
import { wordStep } from './line';
import { payPerson } from './pay-person';
import { splitAmount } from './slip';

const items = new Map(
  [
    ...BUILT_IN_ITEMS,
    { ...BUILT_IN_ITEMS[0], key: 'merit' },
    { ...BUILT_IN_ITEMS[3], key: 'tenth' },
  ].map((item, at) => [`${at + 1}`, { ...item, id: at + 1 } as Item]),
);
const ID = Object.fromEntries([...items.values()].map(({ key, id }) => [key, id]));
const scheme = (basis: any, more = {}) => {
  const lines = Object.entries({ ...USUAL_FORMULAS, ...more }).map(([key, formula]) => ({
    itemId: ID[key]!,
    formula,
  }));
  return { basis, sickPercent: '80', coverDay: 15, formulas: formulasOf(lines, items) };
};
const [WORKDAYS, FIXED, DAILY, LINKED] = [1, 2, 3, 4];
const book = {
  items,
  schemes: new Map([
    [WORKDAYS, scheme('workdays')],
    [FIXED, scheme('fixed')],
    [DAILY, scheme('daily')],
    [LINKED, scheme('workdays', { merit: `[${ID.base}] × 50%`, tenth: `[${ID.base}] × 10%` })],
  ]),
};

/** Monday to Friday are worked, but for the holidays. */
function settingOf(month: string, more: Partial<Setting> = {}, holidays: string[] = []): Setting {
  const days = daysFrom(...endsOfMonth(month));
  const workdays = new Set(days.filter((day) => !isWeekend(day) && !holidays.includes(day)));
  return {
    ...{ entityId: 1, kind: 'regular', month, payMonth: month, book, departments: new Map() },
    table: { ...NATIONAL, allowsBonusApart: true },
    cities: new Map([['北京', { ...BEIJING, isConfirmed: true }]]),
    calendar: { days, workdays, holidays: new Set(holidays) },
    ...more,
  };
}

const salary = (wage: string, fromDate = '2020-01-01', more = {}) => ({
  ...salaryTerms.parse({ wage, ...more }),
  fromDate,
  entityId: 1,
});
const away = (pay: 'sick' | 'none', ...days: string[]) =>
  days.flatMap((day) => Array(2).fill({ day, pay, isPending: false }));
const entry = (values: object) =>
  ({ values, note: '', isLeftOut: false, isOwn: false }) as Person['entry'];

function personOf(wage: string, given: any = {}): Person {
  const {
    hireDate = '2020-01-01',
    leaveDate = null,
    schemeId = WORKDAYS,
    terms,
    history,
    ...more
  } = given;
  return {
    ...{ id: 1, name: 'Ann', staffNo: '', deptId: null, workplace: '', isDisabled: false },
    ...{ setOwnSalary: false, absences: [], deductions: [], pastYear: [], since: [] },
    payee: { bankName: '', account: '1', idType: '', idNumber: '1' },
    history: {
      ...{
        entityId: 1,
        spells: [{ hireDate, leaveDate }],
        contracts: [],
        confirmations: [],
        moves: [],
      },
      assignments: [{ fromDate: '2020-01-01', schemeId }],
      salaries: [salary(wage, '2020-01-01', terms)],
      ...history,
    },
    ...more,
  };
}

const slipOf = (person: Person, setting = settingOf('2026-03')) => payPerson(setting, person).slip!;
function earnings(...asked: Parameters<typeof slipOf>) {
  const lines = slipOf(...asked).lines.filter(({ type }) => type === 'earning');
  return Object.fromEntries(lines.map(({ key, amount }) => [items.get(key)!.key, amount]));
}
const raised = { salaries: [salary('11000'), salary('22000', '2026-03-17')] };

test('a raise in mid-month counts from its day, and the slip shows each part', () => {
  const [line] = slipOf(personOf('', { history: raised })).lines;
  expect(line!.amount).toBe('16500.00');
  expect(line!.steps.map((step) => Object.values(wordStep(step, 'en')).join(': '))).toEqual([
    'Period: 2026-03-01 – 2026-03-16',
    'Formula: [Wage]',
    'Wage: 11,000.00',
    'Workdays employed: 11',
    'By the days paid: 11,000.00 × 11 ÷ 22 = 5,500.00',
    'Period: 2026-03-17 – 2026-03-31',
    'Formula: [Wage]',
    'Wage: 22,000.00',
    'Workdays employed: 11',
    'By the days paid: 22,000.00 × 11 ÷ 22 = 11,000.00',
    'Together: 5,500.00 + 11,000.00 = 16,500.00',
  ]);
});

const probation = { probationWage: '8800', probationUntil: '2026-03-16' };
const twoDays = away('none', '2026-03-05', '2026-03-06');

test.each<[string, string, object, object]>([
  [
    "a joiner's fixed allowance is whole",
    '22000',
    {
      hireDate: '2026-03-17',
      terms: { amounts: { [ID.fixedAllowance!]: '300', [ID.postAllowance!]: '1000' } },
    },
    { base: '11000.00', postAllowance: '500.00', fixedAllowance: '300.00' },
  ],
  ["a leaver's last day counts", '22000', { leaveDate: '2026-03-02' }, { base: '1000.00' }],
  ['unpaid leave comes off once', '22000', { absences: twoDays }, { base: '20000.00' }],
  [
    'and once from an item that names the prorated one',
    '22000',
    { absences: twoDays, schemeId: LINKED },
    { base: '20000.00', merit: '10000.00', tenth: '2000.00' },
  ],
  [
    'leave on a weekend costs nothing',
    '22000',
    { absences: away('none', '2026-03-07') },
    { base: '22000.00' },
  ],
  [
    'sick leave is paid in part',
    '22000',
    { absences: away('sick', '2026-03-05') },
    { base: '21800.00' },
  ],
  ['probation ends on its day', '11000', { terms: probation }, { base: '9900.00' }],
  [
    'or at an earlier confirmation',
    '11000',
    { terms: probation, history: { confirmations: ['2026-03-03'] } },
    { base: '10900.00' },
  ],
  [
    'by 21.75, a day away costs a day',
    '8700',
    { schemeId: FIXED, absences: twoDays },
    { base: '7900.00' },
  ],
  [
    'by 21.75, a joiner earns by the day',
    '8700',
    { schemeId: FIXED, hireDate: '2026-03-30' },
    { base: '800.00' },
  ],
  [
    'by 21.75, a raise shares out one month',
    '',
    { schemeId: FIXED, history: raised },
    { base: '16500.00' },
  ],
  [
    "an intern's confirmed days count",
    '150',
    { schemeId: DAILY, confirmedDays: 17.5 },
    { base: '2625.00' },
  ],
  [
    'an intern who joins the staff gets both',
    '',
    {
      confirmedDays: 10,
      history: {
        salaries: [salary('150'), salary('11000', '2026-03-17')],
        assignments: [
          { fromDate: '2020-01-01', schemeId: DAILY },
          { fromDate: '2026-03-17', schemeId: WORKDAYS },
        ],
      },
    },
    { base: '7000.00' },
  ],
  [
    'two evening hours',
    '8700',
    { entry: entry({ overtimeWorkday: '2' }) },
    { base: '8700.00', overtime: '150.00' },
  ],
  [
    'a Saturday',
    '8700',
    { entry: entry({ overtimeRestDay: '8' }) },
    { base: '8700.00', overtime: '800.00' },
  ],
  [
    'a holiday',
    '8700',
    { entry: entry({ overtimeHoliday: '8' }) },
    { base: '8700.00', overtime: '1200.00' },
  ],
  [
    "a leaver's four days are rounded once",
    '12000',
    { leaveDate: '2026-03-31', untakenDays: 4 },
    { base: '12000.00', leavePayout: '4413.79' },
  ],
  [
    'eight untaken days',
    '8000',
    { entry: entry({ leaveDays: '8' }) },
    { base: '8000.00', leavePayout: '5885.06' },
  ],
  [
    'a 0 in the run stands in for the balance',
    '12000',
    { leaveDate: '2026-03-31', untakenDays: 4, entry: entry({ leaveDays: '0' }) },
    { base: '12000.00' },
  ],
])('%s', (_, wage, given, expected) => expect(earnings(personOf(wage, given))).toEqual(expected));

test('by 21.75, 22 of 23 workdays are no more than a month, and statutory holidays are paid', () => {
  const joiner = personOf('8700', { schemeId: FIXED, hireDate: '2026-07-02' });
  expect(earnings(joiner, settingOf('2026-07'))).toEqual({ base: '8700.00' });
  const leaver = personOf('8700', { schemeId: FIXED, leaveDate: '2026-10-05' });
  const october = settingOf('2026-10', {}, ['2026-10-01', '2026-10-02']);
  expect(earnings(leaver, october)).toEqual({ base: '1200.00' });
});

test("a day's wage does not stretch a monthly allowance, nor pass for a month's", () => {
  const terms = { amounts: { [ID.postAllowance!]: '500' } };
  expect(earnings(personOf('150', { schemeId: DAILY, confirmedDays: 11, terms }))).toEqual({
    base: '1650.00',
    postAllowance: '250.00',
  });
  const assignments = [
    { fromDate: '2020-01-01', schemeId: DAILY },
    { fromDate: '2026-03-01', schemeId: WORKDAYS },
  ];
  const { notices } = payPerson(
    settingOf('2026-03'),
    personOf('150', { history: { assignments } }),
  );
  expect(notices.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['wrongBasis', 'noCover']),
  );
});

test('a wage that falls is pointed out', () => {
  const salaries = [salary('12000'), salary('10000', '2026-03-17')];
  const { notices } = payPerson(settingOf('2026-03'), personOf('', { history: { salaries } }));
  expect(notices).toContainEqual({ kind: 'wageFalls', detail: '12,000.00 → 10,000.00' });
});

test('the average wage takes in a bonus and leaves out overtime', () => {
  const february = entry({ overtimeHoliday: '80', [ID.bonus!]: '12000' });
  const pastYear = [slipOf(personOf('7700', { entry: february }), settingOf('2026-02')).figures];
  const person = personOf('7700', { pastYear, entry: entry({ leaveDays: '1' }) });
  expect(earnings(person).leavePayout).toBe('800.00');
});

test('contributions go by the declared base and the cover day, not by the pay', () => {
  const paid = (given: object) => {
    const terms = { city: '北京', insuranceBase: '20000' };
    return slipOf(personOf('50000', { terms, ...given })).figures.totals.contributions;
  };
  expect(paid({ absences: twoDays })).toBe('4503.00');
  expect([paid({ hireDate: '2026-03-15' }), paid({ hireDate: '2026-03-16' })]).toEqual([
    '4503.00',
    '0.00',
  ]);
  expect([paid({ leaveDate: '2026-03-15' }), paid({ leaveDate: '2026-03-14' })]).toEqual([
    '4503.00',
    '0.00',
  ]);
});

/** Runs one after another, each handing its slip to the next. */
function paidIn(months: string[], personAt: (month: string) => Person, latest?: Figures) {
  let before = latest;
  return months.map(
    (month) => (before = slipOf({ ...personAt(month), latest: before }, settingOf(month)).figures),
  );
}
const monthsOf = (first: number, last = 12, year = 2026) =>
  Array.from(
    { length: last - first + 1 },
    (_, at) => `${year}-${String(first + at).padStart(2, '0')}`,
  );
const taxesOf = (slips: Figures[]) => slips.map(({ totals }) => Number(totals.tax));
const NO_OPENING = {
  firstMonth: 1,
  lastMonth: 0,
  income: '0',
  contributions: '0',
  additional: '0',
  tax: '0',
  bonus: '0',
};
const taxed = (wage: string, deducted: string, additional: string, more = {}) =>
  personOf(wage, {
    entry: entry({ [ID.contributionsDue!]: deducted }),
    deductions: [{ kind: 'education', amount: additional, fromMonth: '2026-01', toMonth: '' }],
    ...more,
  });
const HIGH = [555, 625, 1850, 1850, 1850, 1850, 1850, 2250, 3700, 3700, 3700, 3700];

test.each<[string, number, Person, number[]]>([
  ['a high wage', 1, taxed('30000', '4500', '2000'), HIGH],
  ['a low wage', 1, taxed('10000', '1500', '1000'), Array(12).fill(75)],
  [
    'a July joiner',
    7,
    taxed('20000', '3000', '0', { hireDate: '2026-07-01' }),
    [360, 360, 360, 1200, 1200, 1200],
  ],
  [
    'first wages of the year',
    7,
    taxed('20000', '3000', '0', { taxYear: { rule: 'fromJanuary', opening: NO_OPENING } }),
    [0, 0, 180, 360, 360, 780],
  ],
  [
    'a start in July from opening totals',
    7,
    taxed('30000', '4500', '2000', {
      taxYear: {
        rule: 'auto',
        opening: {
          ...NO_OPENING,
          lastMonth: 6,
          income: '180000',
          contributions: '27000',
          additional: '12000',
          tax: '8580',
        },
      },
    }),
    HIGH.slice(6),
  ],
])('runs withhold rightly for %s', (_, first, person, taxes) =>
  expect(taxesOf(paidIn(monthsOf(first), () => person))).toEqual(taxes),
);

test('60,000 or less in all twelve months gives the whole allowance next January', () => {
  const next = (wage: string, first: number) => {
    const last = paidIn(monthsOf(first, 12, 2025), () => personOf(wage)).at(-1);
    return taxesOf(paidIn(monthsOf(1, 7), () => personOf('10000'), last));
  };
  expect(next('5000', 1)).toEqual([0, 0, 0, 0, 0, 0, 300]);
  expect(next('5000.01', 1)).toEqual(Array(7).fill(150));
  expect(next('5000', 2)).toEqual(Array(7).fill(150));
});

test('a deduction that is declared late catches up, and a negative month refunds nothing', () => {
  const slips = paidIn(monthsOf(1, 5), (month) =>
    taxed('8000', '0', month < '2026-03' ? '0' : '2000'),
  );
  expect(taxesOf(slips)).toEqual([90, 90, 0, 0, 0]);
  expect(slips.at(-1)!.filed).toMatchObject({ taxable: '5000.00', withheld: '180.00' });
});

test('two runs in a month share one allowance, and a month without pay keeps its own', () => {
  const [january] = paidIn(['2026-01'], () => personOf('10000'));
  const extra = personOf('10000', { latest: january, entry: entry({ [ID.bonus!]: '1000' }) });
  expect(slipOf(extra, settingOf('2026-01', { kind: 'extra' })).figures.totals).toMatchObject({
    gross: '1000.00',
    tax: '30.00',
  });
  const allowance = (given: object) =>
    paidIn(['2026-04'], () => personOf('10000', given), january)[0]!.filed.allowance;
  expect([allowance({}), allowance({ hireDate: '2026-04-01' })]).toEqual(['20000.00', '10000.00']);
});

test('an annual bonus is taxed apart once a year, or merged', () => {
  const withBonus = (key: string, latest?: Figures, table = settingOf('2026-01').table) =>
    payPerson(
      settingOf('2026-01', { table }),
      personOf('5000', { latest, entry: entry({ [ID[key]!]: '36001' }) }),
    );
  const { slip, notices } = withBonus('bonusApart');
  expect([slip!.figures.totals.tax, notices]).toEqual(['3390.10', [{ kind: 'noCover' }]]);
  expect(withBonus('bonusMerged').slip!.figures.totals.tax).toBe('1080.10');
  expect(withBonus('bonusApart', slip!.figures).notices).toContainEqual({ kind: 'bonusApart' });
  expect(
    withBonus('bonusApart', undefined, { ...NATIONAL, allowsBonusApart: false }).notices,
  ).toContainEqual({ kind: 'bonusApart' });
});

const yuan = (min: number, max: number) =>
  fc.bigInt(BigInt(min * 100), BigInt(max * 100)).map((fen) => decimalOf(fen * 100n, 2));
const dayOfMarch = fc.constantFrom(...daysFrom('2026-03-01', '2026-03-31'));

test('lines add up to net pay, and basic pay lies between nothing and the highest wage', () => {
  const given = fc.record({
    wages: fc.tuple(yuan(1, 90_000), yuan(1, 90_000)),
    days: fc.tuple(dayOfMarch, dayOfMarch, dayOfMarch).map((days) => days.sort()),
    schemeId: fc.constantFrom(WORKDAYS, FIXED, LINKED),
    absent: fc.uniqueArray(dayOfMarch),
    amounts: fc.array(yuan(0, 200_000), { minLength: 5, maxLength: 5 }),
  });
  fc.assert(
    fc.property(given, ({ wages, days, schemeId, absent, amounts }) => {
      const keys = ['bonus', 'bonusApart', 'taxFree', 'afterTax', 'contributionsDue'];
      const { lines, figures } = slipOf(
        personOf('', {
          ...{ schemeId, hireDate: days[0], leaveDate: days[2] },
          absences: absent.flatMap((day, at) => away(at % 3 ? 'none' : 'sick', day)),
          history: { salaries: [salary(wages[0]), salary(wages[1], days[1], { city: '北京' })] },
          entry: entry({
            overtimeWorkday: '7.33',
            ...Object.fromEntries(keys.map((key, at) => [ID[key], amounts[at]])),
          }),
        }),
      );
      const signs: any = { earning: 1n, deduction: -1n };
      const net = lines.reduce(
        (sum, { type, amount }) => sum + (signs[type] ?? 0n) * scaled(amount),
        0n,
      );
      const { gross, contributions, tax, otherDeductions } = figures.totals;
      expect(figures.totals.net).toBe(decimalOf(net, 2));
      expect(figures.totals.net).toBe(minus(gross, sumOf([contributions, tax, otherDeductions])));
      for (const { amount } of lines) expect(amount).toMatch(/^\d+\.\d\d$/);
      const base = scaled(lines.find(({ key }) => key === `${ID.base}`)!.amount);
      expect(wages.some((wage) => base <= scaled(wage))).toBe(true);
    }),
    { seed: 11, numRuns: 300 },
  );
});

test("a year's runs withhold the highest tax that was due at any month's end, taken slice by slice", () => {
  const dueOn = (taxable: bigint) => {
    const slices = NATIONAL.bands.map(({ above, rate }, at) => {
      const next = NATIONAL.bands[at + 1];
      const top = next && taxable > scaled(next.above) ? scaled(next.above) : taxable;
      return top > scaled(above) ? (top - scaled(above)) * BigInt(rate) : 0n;
    });
    return ((slices.reduce((sum, slice) => sum + slice) + 5000n) / 10_000n) * 100n;
  };
  const months = fc.array(fc.tuple(yuan(1, 150_000), yuan(0, 60_000)), {
    minLength: 1,
    maxLength: 12,
  });
  fc.assert(
    fc.property(months, yuan(0, 6000), (pay, additional) => {
      const all = monthsOf(13 - pay.length);
      const slips = paidIn(all, (month) => taxed(...pay[all.indexOf(month)]!, additional));
      let [taxable, highest] = [0n, 0n];
      for (const [wage, deducted] of pay) {
        taxable += scaled(wage) - scaled(deducted) - scaled(additional) - scaled('5000');
        if (dueOn(taxable) > highest) highest = dueOn(taxable);
      }
      expect(sumOf(slips.map(({ totals }) => totals.tax))).toBe(decimalOf(highest, 2));
    }),
    { seed: 11, numRuns: 150 },
  );
});

test('no amount passes through a float: half a fen always rounds up, however large the wage', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 49_999_999_999n), (half) => {
      const joiner = personOf(decimalOf((half * 2n + 1n) * 100n, 2), { hireDate: '2026-03-17' });
      expect(earnings(joiner).base).toBe(decimalOf((half + 1n) * 100n, 2));
    }),
    { seed: 11, numRuns: 300 },
  );
});

test('cost shares add up', () => {
  expect(splitAmount('100.01', [33, 33, 34])).toEqual(['33.00', '33.00', '34.01']);
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: 99 }), { maxLength: 9 });
  fc.assert(
    fc.property(yuan(-1000, 90_000), cuts, (amount, marks) => {
      const ends = [...marks.sort((a, b) => a - b), 100];
      expect(
        sumOf(
          splitAmount(
            amount,
            ends.map((end, at) => end - (ends[at - 1] ?? 0)),
          ),
        ),
      ).toBe(amount);
    }),
    { seed: 11 },
  );
});
