import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { money, positiveMoney } from '../contract/money';
import { inCapitals } from './capitals';
import { decimalOf } from './decimals';
import { minus, sumOf } from './money';

const amounts = fc.bigInt(0n, 10n ** 14n - 1n).map((fen) => decimalOf(fen * 100n, 2));
/** Mostly zeros, which is where the rules are. */
const roundAmounts = fc
  .array(fc.constantFrom(0, 0, 0, 1, 7), { minLength: 1, maxLength: 14 })
  .map((digits) => decimalOf(BigInt(digits.join('')) * 100n, 2));

test.each([
  ['1409.50', '壹仟肆佰零玖元伍角'],
  ['6007.14', '陆仟零柒元壹角肆分'],
  ['1680.32', '壹仟陆佰捌拾元叁角贰分'],
  ['107000.53', '壹拾万零柒仟元伍角叁分'],
  ['16409.02', '壹万陆仟肆佰零玖元零贰分'],
  ['325.04', '叁佰贰拾伍元零肆分'],
  ['10.00', '壹拾元整'],
  ['0.05', '伍分'],
  ['0.00', '零元整'],
  ['100000001.00', '壹亿零壹元整'],
  ['100100.00', '壹拾万零壹佰元整'],
  ['2000000000.00', '贰拾亿元整'],
])('%s in capitals is %s', (amount, capitals) => {
  expect(inCapitals(amount)).toBe(capitals);
});

function readCapitals(text: string) {
  const places = { 拾: 10n, 佰: 100n, 仟: 1000n };
  const units = { 亿: 10n ** 10n, 万: 10n ** 6n, 元: 100n, 角: 10n, 分: 1n };
  let [fen, group, digit] = [0n, 0n, 0n];
  for (const character of text.replace(/整$/, '')) {
    if (character in places) [group, digit] = [group + digit * places[character], 0n];
    else if (character in units)
      [fen, group, digit] = [fen + (group + digit) * units[character], 0n, 0n];
    else digit = BigInt('零壹贰叁肆伍陆柒捌玖'.indexOf(character));
  }
  return decimalOf(fen * 100n, 2);
}

test('capitals read back as the amount, with one 零 for each run of inner zeros', () => {
  const property = fc.property(fc.oneof(amounts, roundAmounts), (amount) => {
    const capitals = inCapitals(amount);
    expect(readCapitals(capitals)).toBe(amount);
    const [whole = '', fraction = ''] = amount.split('.');
    const runs = (whole.match(/0+(?=[1-9])/g)?.length ?? 0) + Number(/^0[1-9]/.test(fraction));
    if (whole !== '0') expect(capitals.split('零').length - 1).toBe(runs);
  });
  fc.assert(property, { seed: 8, numRuns: 2000 });
});

test('sums and differences lose no fen', () => {
  expect(sumOf(['0.10', '0.20'])).toBe('0.30');
  const property = fc.property(amounts, amounts, (one, other) => {
    expect(minus(sumOf([one, other]), other)).toBe(one);
    expect(sumOf([minus(one, other), other])).toBe(one);
  });
  fc.assert(property, { seed: 8 });
});

test('money is read as it is typed, and refused where it would be rounded', () => {
  expect(['￥1,200.5', '８８。８元', ' 0 '].map((typed) => money.parse(typed))).toEqual([
    '1200.50',
    '88.80',
    '0.00',
  ]);
  for (const typed of ['0', '-1', '1.005', '1e3', '12,34', '1000000000', ''])
    expect([typed, positiveMoney.safeParse(typed).success]).toEqual([typed, false]);
});
