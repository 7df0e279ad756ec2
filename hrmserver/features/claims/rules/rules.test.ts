import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decimalOf } from '@/lib/common/decimals';
import { exceeds, lesserOf, sumOf } from '@/lib/common/money';
import { faultOfInvoice, keyOfInvoice, plainDigits } from './invoice';
import { limitsFor } from './limits';
import { offsetsOf } from './offset';

test.each([
  ['26112000000012345678', '', undefined],
  ['２６１１ 2000-0000 1234\u200b5678', '', undefined],
  ['No. 12345678', '011002600111', undefined],
  ['12345678', '1100261130', undefined],
  ['12345678', '', 'invoiceCode'],
  ['12345678', '01100260011', 'invoiceCode'],
  ['2611200000001234567', '', 'invoiceNo'],
  ['2.6112E+19', '', 'invoiceNo'],
  ['26112000000012345678', '011002600111', 'invoiceCode'],
])('invoice %s with code "%s" is at fault in %s', (number, invoiceCode, field) => {
  expect(faultOfInvoice({ invoiceNo: plainDigits(number), invoiceCode })?.[0]).toBe(field);
});

test('an older invoice is the same one when its code and number are typed as one', () => {
  expect(keyOfInvoice({ invoiceCode: '011002600111', invoiceNo: '12345678' })).toBe(
    keyOfInvoice({ invoiceCode: '', invoiceNo: '01100260011112345678' }),
  );
});

test("a limit is that of both rank and city, or else the higher of the rank's and the city's", () => {
  const exceptions = [
    { city: '北京', limit: '550.00' },
    { city: '香港', limit: '1200.00' },
    { rankId: 5, city: '', limit: '700.00' },
    { rankId: 5, city: '拉萨', limit: '300.00' },
  ];
  const limits = (rankId?: number) => {
    const { limit, cities } = limitsFor({ limit: '400.00', exceptions }, rankId);
    return [limit, ...cities.map((one) => `${one.city} ${one.limit}`)];
  };
  expect(limits()).toEqual(['400.00', '北京 550.00', '香港 1200.00']);
  expect(limits(2)).toEqual(limits());
  expect(limits(5)).toEqual(['700.00', '北京 700.00', '香港 1200.00', '拉萨 300.00']);
});

test('offsets cover as much as they can, and take from no advance more than it has', () => {
  const amount = fc.bigInt(0n, 2_000_000n).map((fen) => decimalOf(fen * 100n, 2));
  const property = fc.property(amount, fc.array(amount, { maxLength: 5 }), (approved, left) => {
    const shares = offsetsOf(
      approved,
      left.map((one, id) => ({ id, amount: one })),
    );
    expect(sumOf(shares.map((share) => share.amount))).toBe(lesserOf(approved, sumOf(left)));
    expect(shares.filter((share) => exceeds(share.amount, left[share.id]))).toEqual([]);
  });
  fc.assert(property, { seed: 8 });
});
