import { groupBy } from '@/lib/common/group-by';
import { EVALUATION_LIMITS, type Rater } from '@/lib/contract/evaluation-words';

export interface Colleague {
  id: number;
  managerId: number | null;
}

export interface Reviewer {
  rater: Rater;
  reviewerId: number | null;
}

/** From all present staff, by id: who reviews a person, for the kinds of review that carry weight. */
export function reviewersAmong(
  staff: Colleague[],
  weights: Record<Rater, number>,
): (userId: number) => Reviewer[] {
  const byId = new Map(staff.map((one) => [one.id, one]));
  const teams = groupBy(staff, ({ managerId }) => managerId);
  const places = new Map(
    [...teams.values()].flatMap((team) => team.map(({ id }, at) => [id, at] as const)),
  );
  const managerOf = (id: number | undefined): number | undefined =>
    byId.get(byId.get(id ?? 0)?.managerId ?? 0)?.id;

  /** The next few round the team, so that each gives as many reviews as they get. */
  const peersOf = (id: number): number[] => {
    const team = managerOf(id) ? (teams.get(managerOf(id) ?? null) ?? []) : [];
    const count = Math.min(EVALUATION_LIMITS.peers, team.length - 1);
    if (count < EVALUATION_LIMITS.leastPeers) return [];
    const place = places.get(id) ?? 0;
    return Array.from(
      { length: count },
      (_, step) => team[(place + step + 1) % team.length]?.id ?? 0,
    );
  };

  return (id) => {
    const [manager, senior] = [managerOf(id), managerOf(managerOf(id))];
    const wanted: Reviewer[] = [
      { rater: 'self', reviewerId: id },
      { rater: 'manager', reviewerId: manager ?? null },
      ...(senior ? [{ rater: 'senior' as const, reviewerId: senior }] : []),
      ...(weights.peer > 0 ? peersOf(id) : []).map((reviewerId) => ({
        rater: 'peer' as const,
        reviewerId,
      })),
    ];
    return wanted.filter(({ rater }) => weights[rater] > 0);
  };
}
