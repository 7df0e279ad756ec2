import { API_PREFIX, BASE_PATH } from '@/lib/common/paths';
import type { Call, RequestOf } from '@/lib/contract/call';
import { exchange, type CallOptions } from './api';
import { asEnvelope, openEnvelope } from './outcome';

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function nameIn(disposition: string | null): string | undefined {
  const header = disposition ?? '';
  const match = /filename\*=utf-8''([^;]+)/i.exec(header) ?? /filename="?([^";]+)/i.exec(header);
  return match?.[1] && decoded(match[1]);
}

/** The bytes of a file call, as they came. An envelope in their place is handled like any other. */
export async function fetchFile<C extends Call>(
  call: C,
  request: RequestOf<C>,
  options: CallOptions = {},
): Promise<{ blob: Blob; name?: string }> {
  const { body, headers, json } = await exchange(call, request, options);
  const envelope = asEnvelope(json);
  if (envelope) openEnvelope(envelope, options);
  return { blob: body, name: nameIn(headers.get('Content-Disposition')) };
}

const SAVE_GRACE_MS = 60_000;

export async function download<C extends Call>(
  call: C,
  request: RequestOf<C>,
  options: CallOptions & { fallbackName: string },
): Promise<void> {
  const { blob, name } = await fetchFile(call, request, options);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name ?? options.fallbackName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVE_GRACE_MS);
}

/** Where a link to a stored file points. Anything but a web address or a path gives no link. */
export function fileHref(url: string): string | undefined {
  if (url.startsWith(`${API_PREFIX}/`)) return BASE_PATH + url;
  return /^(https?:\/\/|\/)/i.test(url) ? url : undefined;
}

/** For a server that gives a file's address and nothing else. */
export function fileNameOf(url: string): string {
  return decoded(url.split(/[?#]/)[0]?.split('/').at(-1) || url);
}
