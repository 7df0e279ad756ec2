import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { CallError } from '@/lib/client/call-error';
import { currentLocale } from '@/lib/client/i18n';
import { asEnvelope, openEnvelope } from '@/lib/client/outcome';
import { previewMessages } from './messages';

export interface FileStart {
  bytes: Uint8Array<ArrayBuffer>;
  isWhole: boolean;
}

async function fetchStart(href: string, limit: number, signal: AbortSignal): Promise<FileStart> {
  const locale = currentLocale();
  const failure = new CallError(previewMessages[locale].notFetched);
  const headers = { Range: `bytes=0-${limit}`, 'Accept-Language': locale };
  const response = await fetch(href, { headers, signal }).catch(() => Promise.reject(failure));
  // An empty file has no first byte.
  if (response.status === 416) return { bytes: new Uint8Array(), isWhole: true };
  if (!response.ok) {
    const envelope = asEnvelope(await response.json().catch(() => undefined));
    if (envelope) openEnvelope(envelope, { quiet: true });
    throw failure;
  }
  const bytes = new Uint8Array(await response.arrayBuffer());
  return { bytes: bytes.subarray(0, limit), isWhole: bytes.length <= limit };
}

/** A stored file's bytes, up to the limit. They are let go as soon as nothing shows them. */
export function useFileStart(href: string, limit: number): UseQueryResult<FileStart> {
  return useQuery({
    queryKey: ['file start', href, limit],
    queryFn: ({ signal }) => fetchStart(href, limit, signal),
    staleTime: Infinity,
    gcTime: 0,
  });
}
