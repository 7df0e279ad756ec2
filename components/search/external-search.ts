/** The company's search page with `kw` set. A page that routes by its fragment gets it there. */
export function externalSearchAddress(searchUrl: string, words: string): string {
  const url = new URL(searchUrl);
  const pair = `kw=${encodeURIComponent(words)}`;
  const withWords = (query = ''): string =>
    [...query.split('&').filter((other) => other && !/^kw(=|$)/.test(other)), pair].join('&');
  if (url.hash.startsWith('#/')) {
    const [route, query] = url.hash.split('?');
    url.hash = `${route}?${withWords(query)}`;
  } else {
    url.search = withWords(url.search.slice(1));
  }
  return url.href;
}
