import type * as z from 'zod';
import type { headcount } from '@/lib/contract/staff-reports';

export type Headcount = z.output<typeof headcount>;

type DeptId = number | null;

/** One stretch of employment. */
export interface Spell {
  hireDate: string;
  leaveDate: string | null;
  /** Where the person is now. */
  deptId: DeptId;
  /** All the person's moves, oldest first. From `date` on they were no longer in that department. */
  moves: { date: string; leftDeptId: DeptId }[];
}

export interface Movement {
  date: string;
  /** Undefined stands for outside the company. */
  from: DeptId | undefined;
  to: DeptId | undefined;
}

export function movementsOf({ hireDate, leaveDate, deptId, moves }: Spell): Movement[] {
  const placeBefore = (index: number): DeptId => moves[index]?.leftDeptId ?? deptId;
  const placeOn = (date: string): DeptId =>
    placeBefore(moves.findIndex((move) => move.date > date));
  const transfers = moves
    .map(({ date, leftDeptId }, index) => ({ date, from: leftDeptId, to: placeBefore(index + 1) }))
    .filter(({ date }) => date > hireDate && date <= (leaveDate ?? date));
  return [
    { date: hireDate, from: undefined, to: placeOn(hireDate) },
    ...transfers,
    ...(leaveDate ? [{ date: leaveDate, from: placeOn(leaveDate), to: undefined }] : []),
  ];
}

/** The figures of a set of departments over some months. A move within the set is no move. */
export function countHeads(
  movements: Movement[],
  months: { from: string; to: string },
  isCounted: (deptId: DeptId) => boolean,
): Headcount {
  const figures = { opening: 0, joined: 0, left: 0, movedIn: 0, movedOut: 0, closing: 0 };
  const isIn = (place: DeptId | undefined): number =>
    Number(place !== undefined && isCounted(place));
  const [start, end] = [`${months.from}-01`, `${months.to}-31`];
  for (const { date, from, to } of movements) {
    const step = date > end ? 0 : isIn(to) - isIn(from);
    if (step === 0) continue;
    figures.closing += step;
    if (date < start) figures.opening += step;
    else if (step > 0) figures[from === undefined ? 'joined' : 'movedIn'] += 1;
    else figures[to === undefined ? 'left' : 'movedOut'] += 1;
  }
  return figures;
}
