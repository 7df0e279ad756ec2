import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { gradeOf } from '@/lib/common/scoring';
import { reviewersAmong } from './reviewers';
import { scoreOf } from './score';

const scheme = { criteria: [60, 20, 20].map((weight) => ({ name: '', hint: '', weight })) };
const weights = { self: 20, manager: 50, senior: 0, peer: 30 };
const all = (rater: any, mark: number) => ({ rater, marks: [mark, mark, mark] });

test('a part that is absent is reweighted, and never counts as zero', () => {
  expect(
    scoreOf([all('manager', 100), ...[1, 2, 3].map(() => all('peer', 100))], scheme, weights),
  ).toBe(1000);
  expect(scoreOf([{ rater: 'manager', marks: [90, null, 70] }], scheme, weights)).toBe(850);
});

test('there is no score without a manager, and fewer than three peers do not count', () => {
  expect(scoreOf([all('self', 100)], scheme, weights)).toBeNull();
  expect(scoreOf([all('manager', 80), all('peer', 0), all('peer', 0)], scheme, weights)).toBe(800);
  expect(
    scoreOf([all('manager', 80), all('peer', 0), all('peer', 0), all('peer', 0)], scheme, weights),
  ).toBe(500);
});

test('a score is rounded before it is graded', () => {
  const score = scoreOf([all('manager', 85), all('self', 84)], scheme, {
    ...weights,
    self: 5,
    manager: 95,
  })!;
  expect([
    score,
    gradeOf(score, [
      { grade: 'A', from: 85 },
      { grade: 'B', from: 0 },
    ]),
  ]).toEqual([850, 'A']);
});

test('a score lies between the lowest mark and the highest', () => {
  const marks = fc.array(fc.nat(100), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(
      marks,
      marks,
      fc.array(marks, { minLength: 3, maxLength: 5 }),
      (self, manager, peers) => {
        const given = [
          { rater: 'self', marks: self },
          { rater: 'manager', marks: manager },
          ...peers.map((one) => ({ rater: 'peer', marks: one })),
        ];
        const [score, flat] = [
          scoreOf(given as any, scheme, weights)!,
          [self, manager, ...peers].flat(),
        ];
        expect(score).toBeGreaterThanOrEqual(Math.min(...flat) * 10);
        expect(score).toBeLessThanOrEqual(Math.max(...flat) * 10);
      },
    ),
    { seed: 10 },
  );
});

test('in any team, each gives as many peer reviews as they get, and nobody reviews anyone twice', () => {
  for (let size = 1; size <= 12; size++) {
    const team = Array.from({ length: size }, (_, at) => ({ id: at + 2, managerId: 1 }));
    const reviewersOf = reviewersAmong([{ id: 1, managerId: null }, ...team], weights);
    const given = team.flatMap(({ id }) => reviewersOf(id).filter(({ rater }) => rater === 'peer'));
    for (const { id } of team) {
      expect(given.filter(({ reviewerId }) => reviewerId === id)).toHaveLength(
        size < 4 ? 0 : Math.min(5, size - 1),
      );
      expect(new Set(reviewersOf(id).map(({ reviewerId }) => reviewerId)).size).toBe(
        reviewersOf(id).length,
      );
    }
  }
});
