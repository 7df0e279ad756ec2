import type { Page } from '@playwright/test';
import type { LegacyServer } from '@/testing/legacy-server/server';
import { startLegacySite, type LegacySite } from '@/testing/legacy-site';
import { hasParts } from '@/testing/parts';
import { startService } from '@/testing/service';
import { browserTest, DEMO_TIMEOUT_MS, expect } from './fixtures';
import { button, field, menuOf, screenIsLive, unfoldMenu } from './screens';

interface Fixtures {
  server: LegacyServer;
  /** The console's errors, and requests that went round the portal. A journey must end with none. */
  faults: string[];
}

/** The portal alone, behind nginx, before the stand-in. A call that such a server lacks fails the journey. */
export const test = browserTest.extend<Fixtures, { site: LegacySite }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      test.skip(!hasParts('nginx'), 'nginx is not installed');
      const site = await startLegacySite();
      const portal = await startService('start', { env: site.env });
      await provide(site);
      await Promise.all([portal.stop(), site.stop()]);
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ site }, provide) => provide(`${site.origin}/hrm/web/`),
  server: [
    async ({ site: { server } }, provide) => {
      server.reset();
      await provide(server);
      expect(server.strays, 'calls that such a server lacks').toEqual([]);
    },
    { auto: true },
  ],
  faults: [
    async ({ context, server }, provide) => {
      const faults: string[] = [];
      const hidden = Object.values(server.fileBases).map((base) => `${new URL(base).origin}/`);
      context.on('weberror', (error) => faults.push(error.error().message));
      context.on('console', (line) => {
        if (line.type() === 'error') faults.push(`${line.text()} ${line.location().url}`);
      });
      context.on('request', (request) => {
        if (hidden.some((origin) => request.url().startsWith(origin))) faults.push(request.url());
      });
      await provide(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export async function signOnCentrally(page: Page, account: string) {
  await field(page, '账号').fill(account);
  await button(page, '进入').click();
}

/** Asks for an address, passes the central page, and waits for the console's script. */
export async function enter(page: Page, address: string, account = 'lin') {
  await page.goto(address);
  const visit = page.waitForResponse(/\/sysOperLog$/);
  await signOnCentrally(page, account);
  await visit;
  await screenIsLive(page);
}

export async function choosePage(page: Page, name: string) {
  await unfoldMenu(page);
  await menuOf(page).getByRole('link', { name, exact: true }).click();
}

export const lastCall = (server: LegacyServer, route: string) =>
  server.calls.findLast(({ name }) => name === route);

export const textFile = (name: string, text = '内容') => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

/** Takes from `faults` those that a journey has brought about, and checks that it did. */
export function excuse(faults: string[], pattern: RegExp) {
  expect(faults).toContainEqual(expect.stringMatching(pattern));
  faults.splice(0, faults.length, ...faults.filter((fault) => !pattern.test(fault)));
}
