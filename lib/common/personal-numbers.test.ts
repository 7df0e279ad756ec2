import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  maskNumber,
  passesLuhn,
  plainNumber,
  readMobile,
  readResidentId,
} from './personal-numbers';

test.each([
  ['１１０１０５ 19491231 002x', { birthDate: '1949-12-31', isMale: false }],
  ['440524188001010014', { birthDate: '1880-01-01', isMale: true }],
  ['110101200002290018', { birthDate: '2000-02-29', isMale: true }],
  ['110105194912310021', undefined],
  ['110101200102290015', undefined],
  ['11010519491231002', undefined],
])('the resident ID %s', (typed, read) => expect(readResidentId(plainNumber(typed))).toEqual(read));

test('any one wrong digit in a resident ID is caught', () => {
  const id = '110101199003071233';
  expect(readResidentId(id)).toBeDefined();
  fc.assert(
    fc.property(fc.nat(17), fc.integer({ min: 1, max: 9 }), (at, step) => {
      const wrong = id.slice(0, at) + ((Number(id[at]) + step) % 10) + id.slice(at + 1);
      return readResidentId(wrong) === undefined;
    }),
    { seed: 1 },
  );
});

test.each([
  ['+86 138-0000-0000', '13800000000'],
  ['（0086）１３８００００００００', '13800000000'],
  ['+852 5000 0000', '+85250000000'],
  ['12800000000', undefined],
  ['+86 1380000000', undefined],
])('the mobile %s', (typed, read) => expect(readMobile(typed)).toBe(read));

test('card numbers', () => {
  const cards = ['6200000000000005', '6200000000000000018', '6200000000000004'];
  expect(cards.map(passesLuhn)).toEqual([true, true, false]);
  expect(['6200000000000005', 'E1234567', ''].map(maskNumber)).toEqual([
    '************0005',
    '******67',
    '',
  ]);
});
