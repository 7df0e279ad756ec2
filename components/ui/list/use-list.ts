import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { isOffered } from '@/lib/client/availability';
import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';
import { useRoute } from '../route';
import { useCall } from '../use-call';
import { readListState, type ListState } from './list-state';
import type { Filter, Sort } from './types';

export interface List<Row> {
  state: ListState;
  filters: Filter[];
  /** The call's request for the page in view. */
  request: object;
  result: UseQueryResult<{ list: Row[]; total: number; isCountCut?: boolean }>;
}

type RowOf<C extends Call> = ReplyOf<C> extends { list: (infer Row)[] } ? Row : never;

export interface ListOptions<C extends Call> {
  filters?: Filter<Extract<keyof RequestOf<C>, string>>[];
  defaultSort?: Sort;
  /** Rows on a page, where that is not 20. */
  defaultLimit?: number;
  /** The request, less the filters. By default `page`, `limit`, `sort` and `order`. */
  request?: (state: ListState) => RequestOf<C>;
  pollMs?: number;
}

function usualRequest({ page, limit, sort }: ListState): object {
  return { page, limit, sort: sort?.key, order: sort?.order };
}

/** The page of a list that the screen's address asks for. */
export function useList<C extends Call>(call: C, options: ListOptions<C> = {}): List<RowOf<C>> {
  const { defaultSort, pollMs } = options;
  const filters = options.filters?.filter(isOffered) ?? [];
  const { query, setQuery } = useRoute();
  const state = readListState(query, filters, defaultSort, options.defaultLimit);
  const request = { ...(options.request ?? usualRequest)(state), ...state.filters } as RequestOf<C>;
  const manner = { pollMs, keepPrevious: true, withPage: true };
  const result = useCall(call, request, manner) as List<RowOf<C>>['result'];

  // As when the last row of the last page has been deleted.
  const { data, isPlaceholderData } = result;
  const isPastEnd = state.page > 1 && !isPlaceholderData && data?.list.length === 0;
  const lastPage = Math.min(state.page - 1, Math.ceil((data?.total ?? 0) / state.limit));
  useEffect(() => {
    if (isPastEnd) setQuery({ page: lastPage > 1 ? String(lastPage) : undefined });
  }, [isPastEnd, lastPage, setQuery]);

  return { state, filters, request, result };
}
