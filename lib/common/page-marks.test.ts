import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { markAt, PAGES_A_STRADDLE, straddleMarks } from './page-marks';

const seal = { width: 119, height: 85 };
const page = fc.record({
  width: fc.integer({ min: 200, max: 2000 }),
  height: fc.integer({ min: 200, max: 2000 }),
});
const fraction = fc.double({ min: 0, max: 1, noNaN: true });

test('a seal is centred on its spot, and never leaves its page', () => {
  expect(markAt({ page: 1, x: 0.5, y: 0.25 }, { width: 600, height: 800 }, seal)).toMatchObject({
    left: 240.5,
    top: 157.5,
  });
  const property = fc.property(page, fraction, fraction, (size, x, y) => {
    const { left, top } = markAt({ page: 1, x, y }, size, seal);
    expect(
      Math.min(left, top, size.width - left - seal.width, size.height - top - seal.height),
    ).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { seed: 9 });
});

test('cross-page slices touch each right edge, and make up whole seals in order', () => {
  const pages = fc.array(page, { minLength: 2, maxLength: 500, size: 'max' });
  const property = fc.property(pages, fraction, (sizes, y) => {
    const marks = straddleMarks(sizes, seal, y);
    const faults = marks.filter(({ page: number, left, from, to }, at) => {
      const isJoined = from === (marks[at - 1]?.to ?? 0) % 1;
      const isAtEdge = Math.abs(left + to * seal.width - sizes[at]!.width) < 1e-9;
      const isFairShare = to - from > 1 / PAGES_A_STRADDLE - 1e-9 && to - from < 0.51;
      return !(number === at + 1 && isJoined && isAtEdge && isFairShare);
    });
    expect([marks.length, marks.at(-1)!.to, faults]).toEqual([sizes.length, 1, []]);
  });
  fc.assert(property, { seed: 9, numRuns: 200 });
});
