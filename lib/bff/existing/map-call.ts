import { MAPPED_CALLS, type MappedCall } from '@/lib/common/existing-screens';
import { portalSettings } from '../settings';
import { parseObject } from '../small-body';

export interface Mapping {
  /** The server's route, as `METHOD /path`. */
  target: string;
  /** The `{id}` in our own path, if it has one. */
  id?: string;
}

export function mappingOf(method: string, path: string): Mapping | undefined {
  const calls = portalSettings().existing?.calls ?? {};
  // Fixed paths come first in the table, so `list` is never taken for an id.
  for (const [name, route] of Object.entries(MAPPED_CALLS)) {
    const found = new RegExp(`^${route.replace('{id}', '([\\w-]+)')}$`).exec(`${method} ${path}`);
    const target = calls[name as MappedCall];
    if (found) return target ? { target, id: found[1] } : undefined;
  }
  return undefined;
}

/**
 * Puts a call's fields where the server's route takes them. A POST gets what was our query both as
 * a query and as JSON, since a Java controller may read either.
 */
export function mapCall(
  { target, id }: Mapping,
  search: string,
  json: string | undefined,
): { method: string; path: string; json?: string } {
  const [method = '', template = ''] = target.split(' ');
  const sent = json === undefined ? undefined : parseObject(json);
  const fields: Record<string, unknown> = {
    ...Object.fromEntries(new URLSearchParams(search)),
    ...(id && { id }),
    ...sent,
  };
  const filled = template.replace('{id}', () => String(fields.id ?? '').replace(/[^\w-]/g, ''));
  const [path = '', fixed] = filled.split('?');

  const hasBody = method === 'POST' || method === 'PUT';
  const query = new URLSearchParams(fixed);
  for (const [name, value] of hasBody && sent ? [] : Object.entries(fields)) {
    const isPlaced = query.has(name) || (name === 'id' && filled !== template);
    if (!isPlaced && value != null && typeof value !== 'object') query.append(name, String(value));
  }
  return {
    method,
    path: query.size > 0 ? `${path}?${query}` : path,
    json: hasBody ? (json ?? JSON.stringify(fields)) : undefined,
  };
}
