import type { Page } from '@playwright/test';
import { expect, signIn, test } from './fixtures';
import { button, field, mailboxesOf, menuOf, open, tabsOf } from './screens';

const tabLinks = (page: Page) => tabsOf(page).getByRole('link');
const tab = (page: Page, address: string) => tabsOf(page).locator(`a[href^="/hrm/web${address}"]`);
const frontPane = (page: Page) => page.locator('main > :not([data-behind])');
const paths = (page: Page) =>
  tabLinks(page).evaluateAll((links) =>
    links.map((link) => (link as HTMLAnchorElement).pathname.slice(8)),
  );

/** Follows an address without loading the page, as the browser's history does. */
async function visit(page: Page, ...addresses: string[]) {
  for (const address of addresses) {
    await page.evaluate((to) => {
      history.pushState(null, '', `/hrm/web${to}`);
      dispatchEvent(new PopStateEvent('popstate'));
    }, address);
    await expect(tab(page, address.replace('/redirect', ''))).toHaveAttribute(
      'aria-current',
      'page',
    );
  }
}

async function fromMenu(page: Page, address: string, name: string) {
  await tab(page, address).click({ button: 'right' });
  await page.getByRole('menuitem', { name }).click();
}

const [USERS, PASSWORD, MESSAGES] = ['/system/user', '/resetPwd', '/system/myMsg'];
let inbox: string;
let compose: string;

test.beforeEach(async ({ page }) => {
  await signIn(page, 'admin');
  const [mailbox] = await mailboxesOf(page);
  [inbox, compose] = [`/receive/${mailbox.tableName}`, `/send/${mailbox.id}`];
});

test('tabs close singly and in groups, and the last one left is shown', async ({ page }) => {
  await open(page, 'index');
  await visit(page, USERS, PASSWORD, MESSAGES, inbox, compose, PASSWORD);
  await fromMenu(page, PASSWORD, '关闭当前');
  await expect(page).toHaveURL(new RegExp(`${compose}$`));
  await fromMenu(page, inbox, '关闭右侧');
  await fromMenu(page, MESSAGES, '关闭左侧');
  await expect.poll(() => paths(page)).toEqual(['/index', MESSAGES, inbox]);
  await fromMenu(page, MESSAGES, '关闭其他');
  await expect(page).toHaveURL(/myMsg$/);

  await visit(page, USERS);
  await tab(page, '/index').click({ button: 'middle' });
  await tab(page, MESSAGES).click({ button: 'middle' });
  await expect.poll(() => paths(page)).toEqual(['/index', USERS]);

  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, '标签页操作').press('Enter');
  await expect(page.getByRole('menuitem', { name: '关闭右侧' })).toBeDisabled();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await expect(tabLinks(page)).toHaveText(['首页']);
  await expect(page).toHaveURL(/index$/);
});

test('unsaved work is asked about once, before closing several tabs or refreshing', async ({
  page,
}) => {
  const template = `${compose}/templateSet`;
  const name = field(page, '发件人名称');
  await open(page, template.slice(1));
  await name.fill('写到一半');
  await visit(page, USERS);
  await fromMenu(page, USERS, '全部关闭');
  await button(page, '取消').click();
  await tab(page, template).click();
  await expect(name).toHaveValue('写到一半');

  await fromMenu(page, template, '刷新页面');
  await button(page, '放弃').click();
  await expect(name).toHaveValue(/人力资源部$/);
  await name.fill('又写到一半');
  await visit(page, `/redirect${template}`);
  await expect(name).toHaveValue(/人力资源部$/);

  await name.fill('再写');
  await fromMenu(page, USERS, '全部关闭');
  await button(page, '放弃').click();
  await expect(tabLinks(page)).toHaveText(['首页']);
});

test('tabs are reordered, and come back after a reload for their own user only', async ({
  page,
}) => {
  await open(page, 'index');
  await visit(page, `${USERS}?keyword=staff`, PASSWORD, MESSAGES);
  await tab(page, MESSAGES).dragTo(tab(page, USERS));
  await expect.poll(() => paths(page)).toEqual(['/index', MESSAGES, USERS, PASSWORD]);
  await tab(page, PASSWORD).press('Shift+ArrowLeft');
  const order = ['/index', MESSAGES, PASSWORD, USERS];
  await expect.poll(() => paths(page)).toEqual(order);

  await page.reload();
  await expect.poll(() => paths(page)).toEqual(order);
  await expect(page.locator('[data-scroller]')).toHaveCount(1);
  await tab(page, USERS).click();
  await expect(page.getByRole('searchbox')).toHaveValue('staff');

  await signIn(page, 'staff');
  await open(page, 'index');
  await visit(page, MESSAGES);
  expect(await paths(page)).toEqual(['/index', MESSAGES]);
});

test('a tab pops out into a window without menus, which stays so', async ({ page, context }) => {
  await open(page, 'system/user?keyword=staff');
  const opened = context.waitForEvent('page');
  await fromMenu(page, USERS, '在新窗口打开');
  const window = await opened;
  await expect(window).toHaveURL(/keyword=staff&hideMenu=1$/);
  await expect(window.getByRole('grid')).toBeVisible();
  await window.getByRole('searchbox').fill('admin');
  await expect(window).toHaveURL(/keyword=admin&hideMenu=1$/);
  await window.reload();
  await expect(window.getByRole('searchbox')).toHaveValue('admin');
  await expect(menuOf(window).or(tabsOf(window)).or(window.getByRole('banner'))).toHaveCount(0);
});

test('twelve tabs keep their form, editor, filters and scroll', async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 1440, height: 600 });
  await open(page, 'system/user?limit=30');
  const scroller = page.getByRole('grid').locator('.MuiDataGrid-virtualScroller');
  await scroller.evaluate((element) => element.scrollTo(0, 300));
  await visit(page, inbox);
  await page.getByRole('searchbox').fill('通知');
  await expect(page).toHaveURL(/\?/);
  await visit(page, PASSWORD);
  await frontPane(page).locator('input[type=password]').first().fill('half');

  // The compose screen has a tab for each `type`.
  const drafts = Array.from({ length: 8 }, (_, index) => `${compose}?type=${index}`);
  for (const draft of drafts) {
    await visit(page, draft);
    await field(page, '主题').fill(`主题 ${draft}`);
    await field(page, '邮件正文').fill(`正文 ${draft}`);
  }
  await expect(tabLinks(page)).toHaveCount(12);
  await tab(page, USERS).press('Shift+ArrowRight');

  for (const draft of drafts) {
    await tab(page, draft).click();
    await expect(field(page, '主题')).toHaveValue(`主题 ${draft}`);
    await expect(field(page, '邮件正文')).toHaveText(`正文 ${draft}`);
  }
  await tab(page, PASSWORD).click();
  await expect(frontPane(page).locator('input[type=password]').first()).toHaveValue('half');
  await tab(page, inbox).click();
  await expect(page.getByRole('searchbox')).toHaveValue('通知');
  await tab(page, USERS).click();
  await expect(scroller).toHaveJSProperty('scrollTop', 300);
});

test('a hidden tab stops polling and hides its popup', async ({ page }) => {
  // The inbox polls only while the live channel is down.
  await page.routeWebSocket(/message-center/, (socket) => socket.close());
  await page.clock.install();
  let polls = 0;
  page.on('request', (request) => void (request.url().includes('emailDataList') && polls++));
  await open(page, PASSWORD.slice(1));
  await visit(page, inbox);
  await expect(page.getByRole('grid')).toBeVisible();
  const first = polls;
  await expect(async () => {
    await page.clock.fastForward(16_000);
    expect(polls).toBeGreaterThan(first);
  }).toPass();
  await button(page, '显示的列').click();
  await expect(page.getByRole('menu')).toBeVisible();

  await page.goBack();
  await expect(page.getByRole('menu')).toBeHidden();
  await frontPane(page).locator('input[type=password]').first().fill('typed');
  await page.clock.runFor(100);
  const whenHidden = polls;
  await page.clock.fastForward(16_000);
  await page.clock.fastForward(16_000);
  await page.request.head('api/health');
  expect(polls).toBe(whenHidden);
  await page.goForward();
  await expect(page.getByRole('menu')).toBeVisible();
});

test("one screen's crash stays in its tab", async ({ page }) => {
  await open(page, compose.slice(1));
  await field(page, '主题').fill('写到一半');
  await page.waitForLoadState('networkidle');
  await page.route('**/_next/static/**/*.js', (route) => route.abort());
  await visit(page, USERS);
  await expect(page.getByRole('heading', { name: '这个页面出错了' })).toBeVisible();
  await tab(page, compose).click();
  await expect(field(page, '主题')).toHaveValue('写到一半');
});

test('a tab comes forward on the press, and the one behind takes no focus', async ({ page }) => {
  await open(page, 'index');
  await visit(page, PASSWORD);
  const hidden = page.locator('input[type=password]').first();
  await hidden.focus();
  await tab(page, '/index').hover();
  await page.mouse.down();
  await expect(page).toHaveURL(/\/index$/);
  await page.mouse.up();
  await hidden.evaluate((input: HTMLElement) => input.focus());
  await expect(hidden).not.toBeFocused();
});
