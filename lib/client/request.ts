import { BACKGROUND_HEADER, PORTAL_API_PREFIX } from '@/lib/common/paths';
import type { Call } from '@/lib/contract/call';
import { placeFields } from '@/lib/contract/place-fields';
import { isOffered } from './availability';
import { CallError } from './call-error';
import { currentLocale } from './i18n';
import { clientMessages } from './messages';
import type { Manner } from './outcome';

export interface Target {
  url: string;
  headers: Record<string, string>;
  /** The fields that belong in the body, for a method that has one. */
  fields?: Record<string, unknown>;
}

export function targetOf(call: Call, request: object, { background }: Manner): Target {
  const locale = currentLocale();
  if (!isOffered(call)) throw new CallError(clientMessages[locale].notOffered);
  const { path, fields } = placeFields(call, request);
  const headers = { 'Accept-Language': locale, ...(background && { [BACKGROUND_HEADER]: '1' }) };
  return { url: PORTAL_API_PREFIX + path, headers, fields };
}
