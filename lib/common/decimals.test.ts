import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decimalOf, readDecimal, scaled, withThousands } from './decimals';

test.each([
  ['1,234.5', '1234.50'],
  [' ￥１２。３０元', '12.30'],
  ['0.100', '0.10'],
  ['-0.05', '-0.05'],
  ['7.', '7.00'],
  ['1,23', undefined],
  ['0.001', undefined],
  ['1e3', undefined],
  ['', undefined],
])('%j as money is %s', (typed, expected) => {
  const read = readDecimal(typed, 2);
  expect(read === undefined ? read : decimalOf(read, 2)).toBe(expected);
});

test('what is written is read back exactly', () => {
  const most = 10n ** 16n - 1n;
  fc.assert(
    fc.property(fc.bigInt(-most, most), (value) => {
      expect([scaled(decimalOf(value)), readDecimal(withThousands(decimalOf(value, 2)))]).toEqual([
        value,
        value,
      ]);
    }),
    { seed: 8 },
  );
});
