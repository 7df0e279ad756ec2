import type { Cover } from './cover-lines';
import type { Notice, Person, Setting } from './facts';
import { termsOn, type Span } from './spans';

/** For someone with no salary of their own: the city whose name is in their place of work. */
export const cityAt = (workplace: string, cities: Iterable<string>): string | undefined =>
  [...cities].find((city) => workplace.includes(city.replace(/(.)市$/, '$1')));

/** The contributions that this employer owes for the month, and what stands in their way. */
export function coverOf(
  { book, month, cities, entityId }: Setting,
  person: Person,
  spans: Span[],
): { cover?: Cover; notices: Notice[] } {
  const scheme = book.schemes.get(spans.at(-1)?.schemeId ?? 0);
  const day = `${month}-${String(scheme?.coverDay).padStart(2, '0')}`;
  const terms = scheme && termsOn(person.history, day);
  if (terms?.entityId !== entityId || !terms.fullWage) return { notices: [] };

  const { salary, fullWage } = terms;
  const isDaily = book.schemes.get(terms.schemeId ?? 0)?.basis === 'daily';
  const city = salary?.city ?? (isDaily ? '' : cityAt(person.workplace, cities.keys()));
  if (city === undefined) return { notices: [{ kind: 'noCity' }] };
  if (city === '') return { notices: isDaily ? [] : [{ kind: 'noCover' }] };
  const rates = cities.get(city);
  if (!rates) return { notices: [{ kind: 'noProfile', detail: city, isGeneral: true }] };

  const insuranceBase = salary?.insuranceBase || fullWage;
  const fundBase = salary?.hasFund === false ? '' : salary?.fundBase || insuranceBase;
  const notices: Notice[] = salary?.insuranceBase ? [] : [{ kind: 'noBase' }];
  if (!rates.isConfirmed) notices.push({ kind: 'unconfirmedRates', detail: city, isGeneral: true });
  return { cover: { city, rates, insuranceBase, fundBase }, notices };
}
