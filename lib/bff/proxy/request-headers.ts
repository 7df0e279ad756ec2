import { BACKGROUND_HEADER, REQUEST_ID_HEADER } from '@/lib/common/paths';
import type { HeaderSource } from '../cookie-header';

// The Node server has already replaced X-Forwarded-For with the address that it believes.
const ABOUT_THE_CALLER = ['accept-language', 'user-agent', 'x-forwarded-for', REQUEST_ID_HEADER];

const ABOUT_THE_CALL = [
  'accept',
  'content-type',
  'if-match',
  'if-modified-since',
  'if-none-match',
  'if-range',
  'if-unmodified-since',
  'range',
  BACKGROUND_HEADER,
];

function pick(headers: HeaderSource, names: string[]): Record<string, string> {
  const picked: Record<string, string> = {};
  for (const name of names) {
    const value = headers.get(name);
    if (value !== null) picked[name] = value;
  }
  return picked;
}

export function callerHeaders(headers: HeaderSource): Record<string, string> {
  return pick(headers, ABOUT_THE_CALLER);
}

/** Only what is listed goes on: never a cookie, nor a token that the browser made up. */
export function forwardedHeaders(headers: HeaderSource): Record<string, string> {
  return pick(headers, [...ABOUT_THE_CALLER, ...ABOUT_THE_CALL]);
}
