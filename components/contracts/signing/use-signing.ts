import type { UseQueryResult } from '@tanstack/react-query';
import { useState, useSyncExternalStore } from 'react';
import { neverChanges } from '@/components/ui/never-changes';
import { useCall } from '@/components/ui/use-call';
import { hasErrno } from '@/lib/client/call-error';
import { BASE_PATH } from '@/lib/common/paths';
import type { ReplyOf } from '@/lib/contract/call';
import {
  BLANK_PAGE_PATH,
  pathOfSigningLink,
  readForSigning,
  SIGN_PAGE_PATH,
} from '@/lib/contract/contract-signing';
import { Errno } from '@/lib/contract/errno';

/** A mailed link's token, or for someone who is signed in, their contract's id. */
export type Source = { token: string } | { id: string };

export type Signable = ReplyOf<typeof readForSigning>;

export function addressesOf(source: Source): { page: string; pad: string } {
  if ('token' in source) {
    const page = BASE_PATH + pathOfSigningLink(source.token);
    return { page, pad: `${page}/pad` };
  }
  const query = `?id=${encodeURIComponent(source.id)}`;
  return { page: BASE_PATH + SIGN_PAGE_PATH + query, pad: BASE_PATH + BLANK_PAGE_PATH + query };
}

interface Signing {
  /** '' while a code is needed, and nothing until the browser has been asked. */
  key?: string;
  keep: (key: string) => void;
  query: UseQueryResult<Signable>;
}

/** The key lasts as long as the browser's tab, so a reload or the full-screen pad needs no new code. */
export function useSigning(source: Source): Signing {
  const name = `contract-key:${addressesOf(source).page}`;
  const stored = useSyncExternalStore(
    neverChanges,
    () => sessionStorage.getItem(name) ?? '',
    () => undefined,
  );
  const [fresh, setFresh] = useState<string>();
  const key = fresh ?? stored;
  const query = useCall(
    readForSigning,
    { key: key ?? '' },
    { enabled: Boolean(key), quiet: true, once: true },
  );
  return {
    query,
    key: hasErrno(query.error, Errno.forbidden) ? '' : key,
    keep(next) {
      sessionStorage.setItem(name, next);
      setFresh(next);
    },
  };
}
