import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { clockText, splitNotes } from './times';

const timesIn = (notes: string, length?: number) =>
  splitNotes(notes, length).flatMap(({ seconds }) => seconds ?? []);

test.each([
  ['00:10 开场\n1:05:00 问答', [10, 3900]],
  ['见12：30，结论：03:00。', [750, 180]],
  ['[95:00] (0:07)', [5700, 7]],
  ['2026-03-02 14:30 或 3月2日 14:30', []],
  ['比分 3:2，端口 10:8080，1:60', []],
])('the times in %j', (notes, expected) => {
  expect(timesIn(notes)).toEqual(expected);
});

test('a time beyond the end is left as text', () => {
  expect(timesIn('02:00 和 14:30', 150)).toEqual([120]);
});

test('a written time is read back, and no text is lost', () => {
  const around = fc.string({ unit: fc.constantFrom(...'会议 a\n，') });
  fc.assert(
    fc.property(fc.nat(99 * 3600), around, around, (seconds, before, after) => {
      const notes = before + clockText(seconds) + after;
      expect(timesIn(notes)).toEqual([seconds]);
      expect(
        splitNotes(notes)
          .map(({ text }) => text)
          .join(''),
      ).toBe(notes);
    }),
    { seed: 6 },
  );
});
