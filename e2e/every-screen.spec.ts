import type { Page } from '@playwright/test';
import { buildMenu, screenEntries } from '@/components/shell/menu';
import { SCREENS } from '@/components/shell/registry';
import { matchScreen, NOT_FOUND, NOT_YOURS } from '@/components/shell/routing';
import { DEMO_ACCOUNTS } from '@/hrmserver/demo/people';
import { LOCALE_COOKIE } from '@/lib/client/i18n';
import { BASE_PATH } from '@/lib/common/paths';
import { FINANCE_ROLE } from '@/lib/common/permissions';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll, untranslated, watch } from './inspect';
import { mailboxesOf, open } from './screens';

// A screen joins this test by being in a demo account's menu, or by being open to all.

const WIDE = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 800 };
const OPEN_TO_ALL = SCREENS.filter(
  ({ access, path, redirect }) => access === 'signedIn' && !path.includes('{') && !redirect,
).map(({ path }) => path);

/** A screen gets axe, a phone's width and a page load of its own with the first account to open it. */
const audited = new Set<unknown>();

const screenOf = (address: string) => matchScreen(SCREENS, address.split('?')[0]!)?.screen;

async function addressesOf(page: Page, user: any) {
  const call = user.roleList.includes(FINANCE_ROLE) ? 'getFinanceRouters' : 'getRouters';
  // Even an entry without a screen is kept here, so that it fails.
  const menu = buildMenu(await callAs(page, 'GET', `/sysMenu/${call}`), () => true);
  const entries = screenEntries(menu).filter(({ frame }) => !frame);
  expect(entries.length).toBeGreaterThan(0);
  // One address for each screen: every mailbox has the same ones.
  const addresses = [...OPEN_TO_ALL, ...entries.map(({ address }) => address)];
  return [...new Map(addresses.map((address) => [screenOf(address) ?? address, address])).values()];
}

async function openInTab(page: Page, address: string) {
  const visit = page.waitForRequest(/\/sysOperLog$/);
  await page.evaluate((url) => {
    history.pushState(null, '', url);
    dispatchEvent(new PopStateEvent('popstate', { state: history.state }));
  }, BASE_PATH + address);
  await visit;
}

test.beforeEach(({ context, demo }) =>
  context.addCookies([{ name: LOCALE_COOKIE, value: 'en', url: demo.origin }]),
);

for (const { loginName } of DEMO_ACCOUNTS) {
  test(`every screen of ${loginName} is clean, translated and accessible`, async ({ page }) => {
    await signIn(page, loginName);
    const user = await callAs(page, 'GET', '/sysUser');
    const names = [user.name, ...(await mailboxesOf(page)).map(({ emailName }) => emailName)];
    const addresses = await addressesOf(page, user);
    test.setTimeout(30_000 + addresses.length * 15_000);
    const { faults, settle } = watch(page);
    const found: string[] = [];

    for (const [index, address] of addresses.entries()) {
      const note = (what: string, items: string[]) =>
        found.push(...items.map((item) => `${address} ${what}: ${item}`));
      const screen = screenOf(address);
      const isNew = !audited.has(screen);
      audited.add(screen);

      await page.setViewportSize(WIDE);
      if (isNew || index === 0) await open(page, BASE_PATH + address);
      else await openInTab(page, address);
      await expect(page.getByRole('main').getByRole('heading').first(), address).toBeVisible();
      await settle();
      const shown = new URL(page.url()).pathname.slice(BASE_PATH.length);
      if ([NOT_FOUND, NOT_YOURS].includes(shown) && shown !== address) note('leads to', [shown]);
      note('untranslated', await untranslated(page, names));

      if (isNew) {
        // The shell round the screen is the same each time, and its long menu is slow to judge.
        const part = index === 0 ? 'html' : 'main';
        note('light', await graveViolations(page, part));
        await page.emulateMedia({ colorScheme: 'dark' });
        await page.setViewportSize(PHONE);
        await settle();
        const overflow = await sidewaysScroll(page);
        if (overflow > 0) note('scrolls sideways', [`${overflow} px`]);
        await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
        note('dark', await graveViolations(page, part));
        await page.emulateMedia({ colorScheme: 'light' });
      }
      note('failed', faults.splice(0));
    }
    expect(found).toEqual([]);
  });
}

test('each of these checks finds a fault that is planted for it', async ({ page }) => {
  await signIn(page, 'staff');
  const { faults, settle } = watch(page);
  await open(page, '404');
  await settle();
  await page.locator('[data-scroller]:not([data-behind] *)').evaluate(async (pane) => {
    const planted = '<button>保存</button><label>form.title</label><input style="width: 3000px">';
    pane.insertAdjacentHTML('beforeend', planted);
    console.error('planted');
    await (await fetch('/hrm/web/hrmserver/search')).text();
  });
  await expect.poll(() => faults).toEqual(['console: planted', expect.stringContaining('/search')]);
  expect(await untranslated(page, [])).toEqual(expect.arrayContaining(['保存', 'form.title']));
  expect(await sidewaysScroll(page)).toBeGreaterThan(0);
  expect(await graveViolations(page)).toEqual([expect.stringMatching(/^label: /)]);
});
