export const EXTERNAL = /^(https?:|mailto:|tel:)/i;

/** A menu route's path is joined to its parent's, unless it begins with `/` or is an address. */
export function joinPaths(parent: string, path: string): string {
  if (EXTERNAL.test(path)) return path;
  const segments = `${path.startsWith('/') ? '' : parent}/${path}`.split('/');
  return `/${segments.filter(Boolean).join('/')}`;
}

/** A route's query comes as JSON text. */
export function withQuery(path: string, json: string | undefined): string {
  try {
    const query = new URLSearchParams(
      JSON.parse(json || '{}') as Record<string, string>,
    ).toString();
    return query ? `${path}?${query}` : path;
  } catch {
    return path;
  }
}
