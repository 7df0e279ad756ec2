import { test as base, expect, type Page } from '@playwright/test';
import { BASE_PATH } from '@/lib/common/paths';
import { hasParts } from '@/testing/parts';
import { DEMO_PASSWORD } from '@/testing/service';
import { startOwnDemo } from './own-demo';

export { DEMO_PASSWORD, expect };

export interface Demo {
  origin: string;
  /** What the service has printed so far. */
  output(): string;
}

export const DEMO_TIMEOUT_MS = 180_000;

/** For journeys that start a service of their own. */
export const browserTest = base.extend<{ needsChromium: undefined }>({
  needsChromium: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide, testInfo) => {
      testInfo.skip(!hasParts('chromium'), 'Chromium is not installed');
      await provide(undefined);
    },
    { auto: true },
  ],
});

/**
 * Journeys share one demo company on the embedded database, so each makes the records that it
 * changes. Addresses are relative to the base path: `page.goto('index')`.
 */
export const test = browserTest.extend<object, { demo: Demo }>({
  demo: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    async ({}, provide) => {
      const running = process.env.E2E_ORIGIN;
      if (running) return provide({ origin: running, output: () => '' });
      const service = await startOwnDemo();
      await provide(service);
      await service.stop();
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ demo }, provide) => provide(`${demo.origin}${BASE_PATH}/`),
});

/** Makes a call as the page's user, the way a script does, and gives the `data` of its reply. */
export async function callAs(page: Page, method: string, path: string, data?: unknown) {
  // A write must name its origin, and a page that has not yet been anywhere does not know it.
  const origin = new URL((await page.request.head('api/health')).url()).origin;
  const reply = await page.request.fetch(`hrmserver${path}`, { method, data, headers: { origin } });
  const envelope = await reply.json();
  expect(envelope, `${method} ${path}`).toMatchObject({ errno: 0 });
  return envelope.data;
}

/** Which reminders pop up depends on the hour of the run, so clicks pass through them. */
function passThroughNotifications() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('[data-notifications] * { pointer-events: none !important }');
  document.adoptedStyleSheets = [sheet];
}

/** For a journey about the pop-ups themselves. It holds until the next page load. */
export const makeNotificationsSolid = (page: Page) =>
  page.evaluate(() => void (document.adoptedStyleSheets = []));

/** Signs in without the form, and leaves the page where it is. */
export async function signIn(page: Page, loginName: string, password = DEMO_PASSWORD) {
  await page.addInitScript(passThroughNotifications);
  await callAs(page, 'POST', '/sysUser/login', { loginName, password });
}
