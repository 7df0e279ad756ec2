import { exceeds } from '@/lib/common/money';

export interface Exception {
  rankId?: number | null;
  city: string;
  limit: string;
}

interface Limits {
  limit: string;
  cities: { city: string; limit: string }[];
}

/**
 * A category's limits for someone of this rank. One for both their rank and the city stands alone.
 * Failing that, the higher of the rank's and the city's applies, so neither costs them the other.
 */
export function limitsFor(
  { limit, exceptions }: { limit: string | null; exceptions: Exception[] },
  rankId: number | null | undefined,
): Limits {
  const find = (rank: number | null | undefined, city: string): string | undefined =>
    exceptions.find((one) => (one.rankId ?? null) === (rank ?? null) && one.city === city)?.limit;
  const ofRank = rankId ? find(rankId, '') : undefined;
  const inCity = (city: string): Limits['cities'] => {
    const [both, ofCity] = [find(rankId, city), find(null, city)];
    const own = both ?? (ofCity && ofRank && exceeds(ofRank, ofCity) ? ofRank : ofCity);
    return own ? [{ city, limit: own }] : [];
  };
  const cities = new Set(exceptions.map(({ city }) => city).filter(Boolean));
  return { limit: ofRank ?? limit ?? '', cities: [...cities].flatMap(inCity) };
}
