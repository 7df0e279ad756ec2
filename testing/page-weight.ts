import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright';

/** Of gzipped script and style, to open the inbox and use its grid. */
export const INBOX_BUDGET_KB = 480;

/** Begins to count the scripts and styles that a page loads. Gives their gzipped size in kB. */
export function weighPage(page: Page): () => Promise<number> {
  const sizes = new Map<string, Promise<number>>();
  page.on('response', (response) => {
    if (!/\.(js|css)$/.test(new URL(response.url()).pathname)) return;
    const size = response.body().then((body) => gzipSync(body).length);
    // A page that is closed in mid-load fails this, and by then nobody is asking.
    size.catch(() => undefined);
    sizes.set(response.url(), size);
  });
  return async () =>
    (await Promise.all(sizes.values())).reduce((sum, size) => sum + size, 0) / 1000;
}
