import {
  hashKey,
  QueryClient,
  queryOptions,
  type QueryFilters,
  type QueryKey,
  type UseQueryOptions,
} from '@tanstack/react-query';
import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';
import { api } from './api';

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // `always`: a browser says "offline" on an intranet with no way out, where calls still work.
      queries: {
        retry: false,
        staleTime: 5000,
        refetchOnWindowFocus: false,
        networkMode: 'always',
      },
      mutations: { networkMode: 'always' },
    },
  });
}

/** Without a request, the key covers every request of the call. */
export function callKey<C extends Call>(call: C, request?: Partial<RequestOf<C>>): QueryKey {
  const route = `${call.method} ${call.path}`;
  return request ? [route, request] : [route];
}

const refreshing = new Set<string>();

export function callQuery<C extends Call>(
  call: C,
  request: RequestOf<C>,
  { quiet }: { quiet?: boolean } = {},
): UseQueryOptions<ReplyOf<C>> & { queryKey: QueryKey } {
  return queryOptions({
    queryKey: callKey(call, request),
    meta: { live: call.live },
    async queryFn({ queryKey, signal }) {
      const background = refreshing.has(hashKey(queryKey));
      // react-query takes `undefined` for a fault, so a reply without data is kept as null.
      return ((await api(call, request, { signal, quiet, background })) ?? null) as ReplyOf<C>;
    },
  });
}

/** What `refetch` fetches again goes out as calls that no person made. */
async function inBackground(
  client: QueryClient,
  filters: QueryFilters,
  refetch: (filters: QueryFilters) => Promise<void>,
): Promise<void> {
  const active = client.getQueryCache().findAll({ ...filters, type: 'active' });
  active.forEach(({ queryHash }) => refreshing.add(queryHash));
  await refetch(filters);
  active.forEach(({ queryHash }) => refreshing.delete(queryHash));
}

/** For polling: fetches again what is on screen under this key, unless that is under way. */
export function refreshInBackground(client: QueryClient, queryKey: QueryKey): Promise<void> {
  const filters = { queryKey, type: 'active', fetchStatus: 'idle' } as const;
  return inBackground(client, filters, (which) => client.refetchQueries(which));
}

/** The replies under this key have changed. Hidden tabs fetch theirs when they are next shown. */
export function refreshChanged(client: QueryClient, queryKey: QueryKey): Promise<void> {
  return invalidate(client, { queryKey });
}

/** After a time in which word of changes could not arrive. */
export function refreshLiveCalls(client: QueryClient): Promise<void> {
  return invalidate(client, { predicate: ({ meta }) => meta?.live === true });
}

async function invalidate(client: QueryClient, filters: QueryFilters): Promise<void> {
  const again = (which: QueryFilters): Promise<void> =>
    inBackground(client, which, () => client.invalidateQueries(which));
  // react-query lets a query's first fetch finish and stand, though it began before the change.
  const onFirstFetch = client
    .getQueryCache()
    .findAll({ ...filters, fetchStatus: 'fetching' })
    .filter(({ state }) => state.data === undefined);
  await again(filters);
  await again({ predicate: (query) => onFirstFetch.includes(query) });
}
