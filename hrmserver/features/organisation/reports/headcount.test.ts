import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { monthAfter } from '@/lib/common/months';
import { countHeads, movementsOf } from './headcount';

test('a month is counted on or back across years', () => {
  expect([-11, -1, 0, 12].map((steps) => monthAfter('2026-01', steps))).toEqual([
    '2025-02',
    '2025-12',
    '2026-01',
    '2027-01',
  ]);
});

test('someone who joins, moves and leaves is counted where they were at the time', () => {
  const moves = [{ date: '2026-03-01', leftDeptId: 1 }];
  const movements = movementsOf({
    hireDate: '2026-01-31',
    leaveDate: '2026-04-30',
    deptId: 2,
    moves,
  });
  const count = (month: string, ...ids: number[]) =>
    countHeads(movements, { from: month, to: month }, (id) => ids.includes(id!));
  expect(count('2026-01', 1)).toMatchObject({ opening: 0, joined: 1, closing: 1 });
  expect(count('2026-03', 1)).toMatchObject({ opening: 1, movedOut: 1, left: 0, closing: 0 });
  expect(count('2026-03', 1, 2)).toMatchObject({ movedIn: 0, movedOut: 0, closing: 1 });
  expect(count('2026-04', 2)).toMatchObject({ opening: 1, left: 1, closing: 0 });
});

test("a month's closing figure is the people who were there on its last evening", () => {
  const date = fc
    .tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom('01', '15', '28'))
    .map(([month, day]) => `2026-0${month}-${day}`);
  const dept = fc.integer({ min: 1, max: 3 });
  const spell = fc
    .record({
      ends: fc.tuple(date, date),
      stays: fc.boolean(),
      deptId: dept,
      moves: fc.array(fc.record({ date, leftDeptId: dept }), { maxLength: 4 }),
    })
    .map(({ ends, stays, deptId, moves }) => ({
      hireDate: ends.sort()[0],
      leaveDate: stays ? null : ends[1],
      deptId,
      moves: moves.sort((a, b) => a.date.localeCompare(b.date)),
    }));
  fc.assert(
    fc.property(fc.array(spell), date, dept, (spells, day, deptId) => {
      const month = day.slice(0, 7);
      const end = `${month}-31`;
      const there = spells.filter(
        (one) =>
          one.hireDate <= end &&
          (one.leaveDate ?? '9') > end &&
          (one.moves.find((move) => move.date > end)?.leftDeptId ?? one.deptId) === deptId,
      );
      const figures = countHeads(
        spells.flatMap(movementsOf),
        { from: month, to: month },
        (id) => id === deptId,
      );
      const { opening, joined, left, movedIn, movedOut, closing } = figures;
      expect([closing, opening + joined - left + movedIn - movedOut]).toEqual([
        there.length,
        there.length,
      ]);
    }),
    { seed: 1 },
  );
});
