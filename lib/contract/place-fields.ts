import { hasBody, pathFields, type Call } from './call';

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

/** Puts each field of a request where its call takes it: in the path, the query or the body. */
export function placeFields(
  call: Call,
  request: object,
): { path: string; fields?: Record<string, unknown> } {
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
