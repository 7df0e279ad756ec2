import {
  keepPreviousData,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { isOffered } from '@/lib/client/availability';
import { CallError, isCancelled } from '@/lib/client/call-error';
import { isHearingChanges } from '@/lib/client/live/state';
import { showMessage } from '@/lib/client/notices';
import { isPassedOn } from '@/lib/client/outcome';
import { callKey, callQuery, refreshChanged, refreshInBackground } from '@/lib/client/queries';
import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';
import { useFirstReply } from './first-replies';
import { neverChanges } from './never-changes';
import { useIsActive } from './route';

export interface UseCallOptions {
  enabled?: boolean;
  /** A refusal is expected, or is shown in place. */
  quiet?: boolean;
  /** How long a reply is good for. */
  staleMs?: number;
  /** Asks again this often, while in view. A `live` call does so only while the channel is down. */
  pollMs?: number;
  /** Shows the last reply while the one for a changed request loads. */
  keepPrevious?: boolean;
  /** For a form's first values: never an earlier reply, and not asked for again. */
  once?: boolean;
  /** When a page opens on this screen, the reply comes in it. Only for calls that change nothing. */
  withPage?: boolean;
}

/** Reads through a call. A hidden tab asks for nothing, and catches up when it is shown. */
export function useCall<C extends Call>(
  call: C,
  request: RequestOf<C>,
  options: UseCallOptions = {},
): UseQueryResult<ReplyOf<C>> {
  const { enabled = true, quiet, staleMs, pollMs, keepPrevious, once, withPage = false } = options;
  const client = useQueryClient();
  const isLive = useIsActive() && enabled && isOffered(call);
  const query = callQuery(call, request, { quiet });
  const { initialData, asRendered } = useFirstReply(call, request, withPage && isLive);
  // Asked for now rather than once the screen is drawn, so that the two take their time together.
  if (
    withPage &&
    isLive &&
    !client.getQueryState(query.queryKey) &&
    typeof window !== 'undefined'
  ) {
    void client.prefetchQuery({ ...query, initialData });
  }

  const poll = useEffectEvent(() => {
    if (call.live && isOffered({ bundledOnly: true }) && isHearingChanges()) return;
    if (document.visibilityState === 'visible') void refreshInBackground(client, query.queryKey);
  });
  useEffect(() => {
    if (!isLive || !pollMs) return;
    const tick = (): void => poll();
    const timer = setInterval(tick, pollMs);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [isLive, pollMs]);

  // The channel catches up on opening, which misses the reply of a screen whose script came later.
  const catchUp = useEffectEvent(() => {
    const first = call.live && isHearingChanges() ? asRendered() : undefined;
    if (first !== undefined && first === client.getQueryData(query.queryKey))
      void refreshChanged(client, query.queryKey);
  });

  const result = useQuery({
    ...query,
    enabled: isLive,
    initialData,
    ...(staleMs !== undefined && { staleTime: staleMs }),
    ...(once && { staleTime: Infinity, gcTime: 0 }),
    ...(keepPrevious && { placeholderData: keepPreviousData }),
  });
  useEffect(() => catchUp(), []);
  // A screen's script comes after the shell's, which may have fetched this meanwhile. The screen
  // must first match the HTML that it takes over.
  const data = useSyncExternalStore(neverChanges, () => result.data, asRendered);
  return data === result.data ? result : ({ ...result, data } as typeof result);
}

/** After a write: marks these calls' replies as old, and fetches those that are on screen. */
export function useRefresh(): (...calls: Call[]) => Promise<void> {
  const client = useQueryClient();
  return useCallback(
    async (...calls) => {
      await Promise.all(calls.map((call) => client.invalidateQueries({ queryKey: callKey(call) })));
    },
    [client],
  );
}

export interface Action<Values extends unknown[]> {
  run: (...values: Values) => void;
  isRunning: boolean;
}

/** Work behind a button. It runs once at a time, and a failed call has already told the user. */
export function useAction<Values extends unknown[]>(
  work: (...values: Values) => Promise<unknown>,
): Action<Values> {
  const [isRunning, setRunning] = useState(false);
  const lock = useRef(false);
  const run = (...values: Values): void => {
    if (lock.current) return;
    lock.current = true;
    setRunning(true);
    work(...values)
      .catch((error: unknown) => {
        if (!(error instanceof CallError) && !isCancelled(error)) reportError(error);
        if (error instanceof CallError && isPassedOn(error)) showMessage('error', error.message);
      })
      .finally(() => {
        lock.current = false;
        setRunning(false);
      });
  };
  return { run, isRunning };
}
