import type { Filter, Sort } from './types';

export const PAGE_SIZES = [10, 20, 30, 50];
const DEFAULT_PAGE_SIZE = 20;

export interface ListState {
  page: number;
  limit: number;
  sort?: Sort;
  /** Only those that are set, by their field in the request. */
  filters: Record<string, string | string[]>;
}

export function parametersOf(filter: Filter): string[] {
  return filter.kind === 'period' ? ['startDate', 'endDate'] : [filter.name];
}

function valuesOf(filter: Filter, query: URLSearchParams): [string, string | string[]][] {
  const text = (name: string): string => query.get(name)?.trim() ?? '';
  if (filter.kind === 'keywords') return [[filter.name, query.getAll(filter.name).filter(Boolean)]];
  if (filter.kind !== 'period') return [[filter.name, text(filter.name)]];
  return [
    ['startDate', text('startDate') && `${text('startDate')} 00:00:00`],
    ['endDate', text('endDate') && `${text('endDate')} 23:59:59`],
  ];
}

/** Reads a list's state from its address. Paging that makes no sense falls back to the default. */
export function readListState(
  query: URLSearchParams,
  filters: Filter[],
  defaultSort?: Sort,
  defaultLimit = DEFAULT_PAGE_SIZE,
): ListState {
  const page = Number(query.get('page'));
  const limit = Number(query.get('limit'));
  const key = query.get('sort');
  const values = filters.flatMap((filter) => valuesOf(filter, query));
  return {
    page: Number.isInteger(page) && page > 0 ? page : 1,
    limit: PAGE_SIZES.includes(limit) ? limit : defaultLimit,
    sort: key ? { key, order: query.get('order') === 'desc' ? 'desc' : 'asc' } : defaultSort,
    filters: Object.fromEntries(values.filter(([, value]) => value.length > 0)),
  };
}
