import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BUILT_IN_ITEMS } from '../schemes/built-in';
import { checkLines, readStored, wordFormula, type Item } from './book';
import { FormulaError, parseFormula } from './formula';
import { Fraction } from './fraction';
import { previewLines } from './preview';

const VALUES = new Map([
  ['a', '8700'],
  ['月薪', '0.1'],
  ['two words', '0'],
]);
const parse = (text: string) => parseFormula(text, (name) => (VALUES.has(name) ? name : undefined));
const valueOf = (text: string) =>
  parse(text)
    .evaluate((key) => Fraction.of(VALUES.get(key)!))
    .toDecimal();

test.each([
  ['1 + 2 * 3 - 4 / 8', '6.5'],
  ['10 - 3 - 2', '5'],
  ['-(1 + 2) * -2', '6'],
  ['a / 21.75 / 8 * 150% * 2', '150'],
  ['＝（【月薪】＋０。２）×３÷１０％', '9'],
  ['月薪 + 0.2 = 0.3', '1'],
  ['1 / 3 * 3 = 1', '1'],
  ['if([two words] = 0, 0, 1 / [two words])', '0'],
  ['IF(and(a >= 8700, or(0, a <> 1)), min(3, 2, 5), max(1, 9))', '2'],
  ['round(1.005, 2) + round(-2.5)', '-1.99'],
  ['floor(-1.5) * 10 + ceil(1.2)', '-18'],
])('%s is %s', (text, value) => expect(valueOf(text)).toBe(value));

test.each([
  ['', 'not complete'],
  ['1 +', 'not complete'],
  ['(1 + 2', 'closing bracket'],
  ['1 2', '“2” does not belong'],
  ['1 < 2 < 3', '“<” does not belong'],
  ['max(a, 5,000)', 'commas between thousands'],
  ['a.length', '“.length” does not belong'],
  ['constructor', 'No item or variable is called “constructor”'],
  ['toString(1)', 'no function'],
  ['if(1, 2)', 'takes 3 values'],
  ['round(1, 9)', '0 to 4 places'],
  ['a / (1 - 1)', 'divides by zero'],
  [`${'('.repeat(200)}1${')'.repeat(200)}`, 'nested 20 deep'],
])('%j is refused, saying why', (text, cause) => expect(() => valueOf(text)).toThrow(cause));

test('any text is refused in words, or means the same once it is tidied', () => {
  const pieces = ['1', '0', '2.5', 'a', '[月薪]', 'min(', 'if(', 'round(', ...'+-*/%(),<>= [].x'];
  const attempt = (text: string) => {
    try {
      return valueOf(text);
    } catch (error) {
      expect(error).toBeInstanceOf(FormulaError);
      return undefined;
    }
  };
  let understood = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), (parts) => {
      const value = attempt(parts.join(''));
      if (value === undefined) return;
      understood++;
      expect(valueOf(parse(parts.join('')).word((key) => key))).toBe(value);
    }),
    { seed: 11, numRuns: 5000 },
  );
  expect(understood).toBeGreaterThan(200);
});

const item = (id: number, name: string) => ({ ...BUILT_IN_ITEMS[3], id, name, nameEn: '' }) as Item;
const ITEMS = new Map(
  Array.from({ length: 40 }, (_, at) => [`${at + 1}`, item(at + 1, `项${at + 1}`)]),
);
const linesOf = (...formulas: string[]) =>
  formulas.map((formula, at) => ({ itemId: at + 1, formula }));
const faultsIn = (...formulas: string[]) =>
  checkLines(linesOf(...formulas), ITEMS).map(({ fault }) => fault?.text.en);

test('a cycle is named, and only its own lines are blamed', () => {
  expect(faultsIn('项2', '[项3] + 1', 'if(0, 项2, 1)', '项4')).toEqual([
    undefined,
    'It depends on itself: 项2 → 项3 → 项2',
    'It depends on itself: 项3 → 项2 → 项3',
    'It depends on itself: 项4 → 项4',
  ]);
  expect(faultsIn('项9')).toEqual(['“项9” is not in this scheme']);
});

test('a formula is stored by key, so it follows a renamed item and reads in either language', () => {
  const [, line] = checkLines(linesOf('1', '约定工资*10%+[项1]-[daily wage]'), ITEMS);
  expect(line!.formula).toBe('[wage] × 10% + [1] - [dayWage]');
  const renamed = new Map([['1', item(1, '新名')]]);
  expect(wordFormula(readStored(line!.formula), renamed, 'en')).toBe(
    '[Wage] × 10% + [新名] - [Daily wage]',
  );
});

test.each([
  ['wage', 'a billion'],
  ['1 / 3', 'too many digits'],
])('lines that each square the one before, from %s, are stopped early', (first, cause) => {
  const prorated = new Map([...ITEMS].map(([key, one]) => [key, { ...one, isProrated: true }]));
  const lines = linesOf(
    first,
    ...Array.from({ length: 39 }, (_, at) => `项${at + 1} * 项${at + 1}`),
  );
  const asked = { lines, basis: 'workdays', sickPercent: '80', sample: { wage: '9000' } } as const;
  expect(previewLines(asked, prorated, 'en').list).toContainEqual({
    fault: expect.stringContaining(cause),
  });
});
