import { BACKGROUND_HEADER, PORTAL_API_PREFIX } from '@/lib/common/paths';
import { hasBody, pathFields, type Call } from '@/lib/contract/call';
import { isOffered } from './availability';
import { CallError } from './call-error';
import { currentLocale } from './i18n';
import { clientMessages } from './messages';
import type { Manner } from './outcome';

/** Lists repeat their key, nested fields become `a[b]`, and empty values are left out. */
export function flatten(fields: object): URLSearchParams {
  const query = new URLSearchParams();
  const add = (key: string, value: unknown): void => {
    if (value == null || value === '') return;
    if (Array.isArray(value)) value.forEach((item) => add(key, item));
    else if (typeof value !== 'object') query.append(key, String(value));
    else Object.entries(value).forEach(([name, item]) => add(`${key}[${name}]`, item));
  };
  Object.entries(fields).forEach(([key, value]) => add(key, value));
  return query;
}

export interface Target {
  url: string;
  headers: Record<string, string>;
  /** The fields that belong in the body, for a method that has one. */
  fields?: Record<string, unknown>;
}

/** Puts each field of a request where its call takes it: in the path, the query or the body. */
export function placeFields(
  call: Call,
  request: object,
): Pick<Target, 'fields'> & { path: string } {
  const given = new Map(Object.entries(request));
  let { path } = call;
  for (const name of pathFields(call)) {
    path = path.replace(`{${name}}`, encodeURIComponent(String(given.get(name))));
    given.delete(name);
  }

  const fields = Object.fromEntries(given);
  if (hasBody(call)) return { path, fields };
  const query = flatten(fields).toString();
  return { path: query ? `${path}?${query}` : path };
}

export function targetOf(call: Call, request: object, { background }: Manner): Target {
  const locale = currentLocale();
  if (!isOffered(call)) throw new CallError(clientMessages[locale].notOffered);
  const { path, fields } = placeFields(call, request);
  const headers = { 'Accept-Language': locale, ...(background && { [BACKGROUND_HEADER]: '1' }) };
  return { url: PORTAL_API_PREFIX + path, headers, fields };
}
