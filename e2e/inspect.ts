import AxeBuilder from '@axe-core/playwright';
import type { Page, Request } from '@playwright/test';
import { expect } from './fixtures';

/** What axe rates serious or critical. Frames hold other people's HTML, and are left out. */
export async function graveViolations(page: Page, within = 'html') {
  // A colour that is still fading in would be measured half way.
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((animation) => animation instanceof CSSTransition)
        .map(({ finished }) => finished),
    ),
  );
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .include(within)
    .options({ iframes: false, resultTypes: ['violations'] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`);
}

/** Collects a page's console errors and failed calls, and knows when it has finished loading. */
export function watch(page: Page) {
  const faults: string[] = [];
  const underWay = new Set<Request>();
  page.on('pageerror', (error) => faults.push(`error: ${error.message}`));
  page.on('console', (line) => line.type() === 'error' && faults.push(`console: ${line.text()}`));
  page.on('request', (request) => underWay.add(request));
  // What the page before had begun is never reported as ended.
  page.on('domcontentloaded', () => underWay.clear());
  page.on('requestfailed', (request) => {
    const cause = request.failure()?.errorText;
    if (cause !== 'net::ERR_ABORTED') faults.push(`${request.url()}: ${cause}`);
    underWay.delete(request);
  });
  page.on('requestfinished', async (request) => {
    // A reply is gone once its page has been left.
    const response = await request.response().catch(() => undefined);
    if (response && response.status() >= 400) faults.push(`${request.url()}: ${response.status()}`);
    else if (request.url().includes('/hrmserver/')) {
      const envelope = await response?.json().catch(() => undefined);
      if (envelope?.errno) faults.push(`${request.url()}: ${envelope.errno} ${envelope.errmsg}`);
    }
    underWay.delete(request);
  });

  const loading = page.locator('[role=progressbar]:not([aria-valuenow], [data-behind] *)');
  const awaited = async () => {
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const placeholders = (await loading.count()) > 0 ? ['a loading state'] : [];
    return [...placeholders, ...[...underWay].map((request) => request.url())];
  };
  return { faults, settle: () => expect.poll(awaited, { intervals: [50] }).toEqual([]) };
}

/** By how many pixels the page, or the tab in front, scrolls sideways. */
export function sidewaysScroll(page: Page) {
  return page.evaluate(() =>
    Math.max(
      ...[...document.querySelectorAll('html, header, [data-scroller]:not([data-behind] *)')].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    ),
  );
}

/**
 * Interface text of an English page that is Chinese or a raw key. People's data is Chinese, so this
 * leaves out records (rows but for their actions, and a screen's list items), whatever is marked
 * `translate="no"` or has its own `lang`, the given names, and example addresses.
 */
export async function untranslated(page: Page, names: string[]) {
  const texts = await page.evaluate(() => {
    const INTERFACE = `h1, h2, h3, label, legend, button, nav a, nav li, th,
      [role=columnheader], [role=tab], [role=button], [aria-label], [placeholder]`;
    const NOT_OURS = '[data-behind], [inert], [translate=no], body [lang]';
    const RECORD = 'main li, td, [role=row]:has([role=gridcell], [role=cell])';
    const isOurs = (element: Element) =>
      !element.closest(NOT_OURS) &&
      (!element.closest(RECORD) || Boolean(element.closest('[data-field=rowActions]')));

    return [...document.querySelectorAll(INTERFACE)].filter(isOurs).flatMap((element) => {
      const found = ['aria-label', 'placeholder'].map((name) => element.getAttribute(name));
      // A named region's text is its content, which is judged element by element.
      if (element.matches('div, section, ul, form') && !element.matches('[role=columnheader]')) {
        return found;
      }
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const { parentElement, textContent } = walker.currentNode;
        if (isOurs(parentElement!)) found.push(textContent);
      }
      return found;
    });
  });
  const RAW_KEY = /^[a-z]+([A-Z][a-z]+|[._][a-z][a-zA-Z]*)+$|\bundefined\b|\bNaN\b|\[object /;
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  const withoutNames = (text: string) =>
    longestFirst.reduce(
      (rest, name) => rest.replaceAll(name, ''),
      text.replace(/\S*example\S*/g, ''),
    );
  return [...new Set(texts.map((text) => text?.trim() ?? ''))].filter(
    (text) => /\p{Script=Han}/u.test(withoutNames(text)) || RAW_KEY.test(withoutNames(text)),
  );
}
