import {
  hashKey,
  QueryClient,
  queryOptions,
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
    async queryFn({ queryKey, signal }) {
      const background = refreshing.has(hashKey(queryKey));
      // react-query takes `undefined` for a fault, so a reply without data is kept as null.
      return ((await api(call, request, { signal, quiet, background })) ?? null) as ReplyOf<C>;
    },
  });
}

/** Fetches again what is on screen under this key, as calls that no person made. */
export async function refreshInBackground(client: QueryClient, queryKey: QueryKey): Promise<void> {
  const filter = { queryKey, type: 'active', fetchStatus: 'idle' } as const;
  const hashes = client
    .getQueryCache()
    .findAll(filter)
    .map((query) => query.queryHash);
  hashes.forEach((hash) => refreshing.add(hash));
  await client.refetchQueries(filter);
  hashes.forEach((hash) => refreshing.delete(hash));
}
