import { chromium, type Browser, type Locator, type Page } from 'playwright';
import { BASE_PATH } from '@/lib/common/paths';
import { findChromium } from '@/testing/parts';
import { DEMO_PASSWORD } from '@/testing/service';

/** An office network seen through a VPN. */
const NETWORK = {
  offline: false,
  latency: 40,
  downloadThroughput: 1.25e6,
  uploadThroughput: 1.25e6,
};

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium({ isWhole: true }),
    args: ['--disable-quic'],
  });
}

/** A signed-in page with an empty cache, at 10 Mbit/s and 40 ms. */
export async function coldPage(browser: Browser, origin: string, loginName: string): Promise<Page> {
  const viewport = { width: 1440, height: 900 };
  const context = await browser.newContext({ viewport, baseURL: `${origin}${BASE_PATH}/` });
  const data = { loginName, password: DEMO_PASSWORD };
  await context.request.post('hrmserver/sysUser/login', { data, headers: { origin } });
  const page = await context.newPage();
  await page.addInitScript(WATCH_SCRIPT);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', NETWORK);
  return page;
}

/**
 * `whenShown(selector, text)` resolves to the page's own time just after the first frame that
 * shows such an element, so that no figure includes Playwright's round trips.
 */
const WATCH_SCRIPT = `
  addEventListener('pointerdown', (event) => (window.pressedAt = event.timeStamp), true);
  window.whenShown = (selector, text = '') => new Promise((resolve) => {
    const isShown = (found) => found.textContent.includes(text) && found.checkVisibility();
    const look = () => [...document.querySelectorAll(selector)].some(isShown)
      ? setTimeout(() => resolve(performance.now()))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });`;

/** Loads a page, and gives the time from the start of that until each selector shows the text. */
export async function timeLoad(
  page: Page,
  address: string,
  text: string,
  selectors: string[],
): Promise<number[]> {
  const watches = selectors.map((selector) => `whenShown(...${JSON.stringify([selector, text])})`);
  await page.addInitScript(`window.shown = Promise.all([${watches.join()}])`);
  await page.goto(address);
  return page.evaluate('shown');
}

/** From the press of the mouse button until a row shows the text. */
export async function timeClick(page: Page, target: Locator, text: string): Promise<number> {
  await page.evaluate(`void (window.shown = whenShown('[role=row], tr', ${JSON.stringify(text)}))`);
  await target.click();
  return page.evaluate('shown.then((time) => time - pressedAt)');
}

/** Lets a page finish what the last click began, as it would while a person reads it. */
export async function settle(page: Page): Promise<void> {
  await page.evaluate('new Promise((done) => setTimeout(() => requestIdleCallback(done), 1000))');
}
