import type { Page } from '@playwright/test';
import { DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, menuOf, open, screenIsLive, submitSignIn, tabsOf } from './screens';

const crumbsOf = (page: Page) => page.getByRole('navigation', { name: '当前位置' });
const topMenuOf = (page: Page) => page.getByRole('navigation', { name: '顶部菜单' });
const drawerOf = (page: Page) => page.getByRole('dialog', { name: '布局设置' });
const link = (page: Page, name: string) => menuOf(page).getByRole('link', { name, exact: true });

async function chooseFromAccount(page: Page, name: string) {
  await page.getByRole('button', { name: /^账号：/ }).click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

async function flip(page: Page, ...switches: string[]) {
  await chooseFromAccount(page, '布局设置');
  for (const name of switches) await drawerOf(page).getByLabel(name).click();
  await page.keyboard.press('Escape');
}

/** What the first paint shows: the page as the server sent it. */
async function reloadWithoutScripts(page: Page) {
  await page.route('**/_next/static/**/*.js', (route) => route.abort());
  await page.reload();
}

async function expectAccessible(page: Page) {
  await page.waitForFunction(() => document.getAnimations().length === 0);
  expect(await graveViolations(page)).toEqual([]);
}

const entry = (path: string, title: string, meta = {}, rest = {}) => ({
  path,
  hidden: false,
  meta: { title, ...meta },
  ...rest,
});
const area = (index: number) =>
  entry(
    `/area${index}`,
    `领域${index}`,
    {},
    {
      alwaysShow: true,
      children: [entry(`/receive/box${index}`, `邮箱${index}`)],
    },
  );

/** A change of language makes the browser ask for the menu, and it is given this one. */
async function giveMenu(page: Page, routes: object[]) {
  await page.route('**/sysMenu/getRouters', (route) =>
    route.fulfill({ json: { errno: 0, data: routes } }),
  );
  await button(page, 'English').click();
  await button(page, '中文').click();
}

test.beforeEach(({ page }) => signIn(page, 'admin'));

test('the sidebar folds to a rail that reaches every page, and stays folded', async ({ page }) => {
  await open(page, 'index');
  await button(page, '展开或收起菜单').click();
  await menuOf(page).getByRole('button', { name: '系统管理' }).click();
  await page.getByRole('dialog').getByRole('link', { name: '账号管理' }).click();
  await expect(crumbsOf(page).getByRole('listitem')).toHaveText(['首页', '系统管理', '账号管理']);
  await reloadWithoutScripts(page);
  await expect(menuOf(page)).toHaveCSS('width', '48px');
  await expect(link(page, '首页')).toBeVisible();
});

test('a long menu opens only its first directory, where the person is, and what they opened', async ({
  page,
}) => {
  const users = entry(
    '/system',
    '系统',
    {},
    { alwaysShow: true, children: [entry('user', '账号')] },
  );
  const routes = [...Array.from({ length: 20 }, (_, index) => area(index)), users];
  await open(page, 'system/user');
  await giveMenu(page, routes);
  await expect(menuOf(page).getByRole('link')).toHaveText(['首页', '邮箱0', '账号']);
  await button(page, '领域3').click();
  await link(page, '首页').click();
  await expect(menuOf(page).getByRole('link')).toHaveText(['首页', '邮箱0', '邮箱3']);
  await open(page, 'index');
  await giveMenu(page, routes);
  await expect(menuOf(page).getByRole('link')).toHaveText(['首页', '邮箱0', '邮箱3']);
});

test('entries link out, frame a site, mark another entry and leave the breadcrumb', async ({
  page,
}) => {
  await page.route('http://wiki.test/**', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<input aria-label="note">' }),
  );
  await open(page, 'system/user');
  const children = [
    entry('/receive/list', '名单'),
    entry('user', '详情', { activeMenu: '/receive/list' }, { hidden: true }),
  ];
  await giveMenu(page, [
    entry('/system', '系统', { breadcrumb: false }, { alwaysShow: true, children }),
    entry('http://news.test', '新闻', { link: 'http://news.test' }),
    entry('wiki/test', '知识库', { link: 'http://wiki.test/' }, { component: 'InnerLink' }),
  ]);
  await expect(link(page, '名单')).toHaveAttribute('aria-current', 'page');
  await expect(crumbsOf(page).getByRole('listitem')).toHaveText(['首页', '名单', '详情']);
  await expect(link(page, '新闻')).toHaveAttribute('target', '_blank');

  await link(page, '知识库').click();
  await expect(page).toHaveURL(/web\/wiki\/test$/);
  const note = page.frameLocator('iframe[title=知识库]').getByLabel('note');
  await note.fill('kept');
  await link(page, '首页').click();
  await page.goBack();
  await expect(note).toHaveValue('kept');
});

test('an affixed entry has a tab from the start, which cannot be closed', async ({ page }) => {
  await open(page, 'resetPwd');
  await giveMenu(page, [entry('/system/user', '账号', { affix: true })]);
  await expect(tabsOf(page).getByRole('link')).toHaveText(['首页', '账号', '修改密码']);
  await button(page, '标签页操作').click();
  await page.getByRole('menuitem', { name: '全部关闭' }).click();
  await expect(page).toHaveURL(/system\/user$/);
  await expect(tabsOf(page).getByRole('link')).toHaveText(['首页', '账号']);
  await expect(tabsOf(page).getByRole('button')).toHaveCount(0);
});

test('the top menu shows what fits, and the sidebar the chosen section', async ({ page }) => {
  await open(page, 'index');
  await giveMenu(
    page,
    Array.from({ length: 8 }, (_, index) => area(index)),
  );
  await flip(page, '顶部菜单');
  await expect(crumbsOf(page)).toHaveCount(0);
  const items = topMenuOf(page).getByRole('listitem');
  await expect(items).toHaveText(['首页', '领域0', '领域1', '领域2', '领域3', '更多菜单']);
  await page.setViewportSize({ width: 1000, height: 800 });
  await expect(items).toHaveText(['首页', '领域0', '领域1', '更多菜单']);
  await button(page, '更多菜单').click();
  await button(page, '领域6').click();
  await expect(menuOf(page).getByRole('link')).toHaveText(['邮箱6']);
  await expectAccessible(page);

  await page.setViewportSize({ width: 991, height: 800 });
  await expect(crumbsOf(page)).toBeVisible();
  await expect(menuOf(page)).toBeHidden();
});

test('settings apply at once, come with the next page, and can be reset', async ({ page }) => {
  await open(page, 'system/user');
  const create = page.locator('button', { hasText: '新增账号' });
  const blue = await create.evaluate((element) => getComputedStyle(element).backgroundColor);
  await chooseFromAccount(page, '布局设置');
  await button(page, '#F08C00').click();
  await page.getByRole('group', { name: '侧边栏' }).getByText('深色').click();
  await button(page, '宽松').click();
  await expect(page.getByText('布局大小切换成功')).toBeVisible();
  for (const name of ['显示标签页', '显示标志', '窗口标题随页面变化']) {
    await drawerOf(page).getByLabel(name).click();
  }
  await expectAccessible(page);
  await page.mouse.click(600, 500);
  await expect(drawerOf(page)).toBeHidden();

  const expectChosen = async () => {
    await expect(page).toHaveTitle('账号管理 - HRM Portal');
    await expect(menuOf(page)).toHaveCSS('background-color', 'rgb(24, 27, 32)');
    await expect(menuOf(page)).not.toContainText('HRM Portal');
    await expect(tabsOf(page)).toHaveCount(0);
    await expect(page.locator('body')).toHaveCSS('font-size', '16px');
    await expect(create).not.toHaveCSS('background-color', blue);
  };
  await expectChosen();
  await expectAccessible(page);
  await reloadWithoutScripts(page);
  await expectChosen();

  await page.unrouteAll();
  await open(page, 'system/user');
  await chooseFromAccount(page, '布局设置');
  await button(page, '恢复默认布局').click();
  await expect(create).toHaveCSS('background-color', blue);
  await expect(page).toHaveTitle('HRM Portal');
});

test('the menus can be hidden and brought back, on a phone too', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page, 'index');
  await flip(page, '隐藏菜单');
  await expect(button(page, '展开或收起菜单')).toHaveCount(0);
  await page.setViewportSize({ width: 1440, height: 800 });
  await expect(crumbsOf(page)).toBeVisible();
  await expect(menuOf(page)).toHaveCount(0);
  await flip(page, '隐藏菜单');
  await expect(menuOf(page)).toBeVisible();
});

test('a top bar that is not fixed gives way to a scrolled page', async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 500 });
  await open(page, 'system/user');
  await flip(page, '固定顶栏');
  await page.getByRole('heading', { level: 1 }).click();
  await page.getByRole('grid').hover();
  await page.mouse.wheel(0, 200);
  await expect(crumbsOf(page)).not.toBeInViewport();
  await page.mouse.wheel(0, -1000);
  await expect(crumbsOf(page)).toBeInViewport();
});

test('fullscreen comes and goes, and says so where the browser has none', async ({ page }) => {
  await open(page, 'index');
  await chooseFromAccount(page, '全屏');
  await expect(page.locator(':fullscreen')).toHaveCount(1);
  await chooseFromAccount(page, '退出全屏');
  await expect(page.locator(':fullscreen')).toHaveCount(0);
  await page.evaluate(() => Reflect.deleteProperty(Element.prototype, 'requestFullscreen'));
  await chooseFromAccount(page, '全屏');
  await expect(page.getByText('你的浏览器不支持全屏')).toBeVisible();
});

test('finance starts on its claims, and its variant is recorded', async ({ page, context }) => {
  await context.clearCookies();
  await page.goto('login');
  await submitSignIn(page, 'finance', DEMO_PASSWORD);
  await expect(page).toHaveURL(/\/financeApprove\/reimbursement$/);
  await screenIsLive(page);
  await chooseFromAccount(page, '布局设置');
  await expect(drawerOf(page)).toContainText('财务版');
  const { value } = (await context.cookies()).find(({ name }) => name === 'HRM-LAYOUT')!;
  expect(JSON.parse(decodeURIComponent(value)).applicationType).toBe('finance');
});

test('a part of the shell that fails to load says so, and unsaved work stays', async ({ page }) => {
  await signIn(page, 'staff');
  await open(page, 'resetPwd');
  const typed = page.locator('input[type=password]').first();
  await typed.fill('half typed');
  await page.route('**/_next/static/**/*.js', (route) => route.abort());
  await chooseFromAccount(page, '布局设置');
  await expect(page.getByRole('alert').filter({ hasText: '未能加载' })).toBeVisible();
  await expect(typed).toHaveValue('half typed');
});
