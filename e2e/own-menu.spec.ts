import type { Page } from '@playwright/test';
import { callAs, expect, signIn, test } from './fixtures';
import { button, menuOf, open, unfoldMenu } from './screens';

const pins = (page: Page) => menuOf(page).getByRole('group', { name: '置顶' }).getByRole('link');
const link = (page: Page, name: string) => menuOf(page).getByRole('link', { name, exact: true });
const entry = (page: Page, title: string) =>
  page.getByRole('region', { name: '全部菜单' }).getByText(title, { exact: true });

test.beforeEach(({ page }) => signIn(page, 'admin'));
test.afterEach(({ page }) =>
  callAs(page, 'PUT', '/sysMenu/preferences', { pinned: [], hidden: [], order: [] }),
);

test('a person pins, orders and hides entries, and the next page comes that way', async ({
  page,
}) => {
  await open(page, 'index');
  await unfoldMenu(page);
  await link(page, '首页').click({ button: 'right' });
  await expect(page).toHaveURL(/\/definitionMenu\/index$/);

  await button(page, '置顶 首页').click();
  await button(page, '置顶 账号管理').click();
  await expect(pins(page)).toHaveText(['首页', '账号管理']);
  const up = button(page, '上移 账号管理').first();
  await up.press('Enter');
  await expect(pins(page)).toHaveText(['账号管理', '首页']);
  await expect(up).toBeFocused();

  await page.setViewportSize({ width: 1440, height: 6000 });
  await entry(page, '系统管理').dragTo(entry(page, '首页'));
  await expect(menuOf(page).getByRole('button').first()).toHaveText('系统管理');
  await button(page, '隐藏 邮箱管理').click();
  await expect(link(page, '邮箱管理')).toHaveCount(0);

  const withoutScript = await page.context().newPage();
  await withoutScript.route('**/*.js', (route) => route.abort());
  await withoutScript.goto('index');
  await expect(pins(withoutScript)).toHaveText(['账号管理', '首页']);
  await expect(link(withoutScript, '邮箱管理')).toHaveCount(0);
  await withoutScript.close();

  await button(page, '恢复默认').click();
  await page.getByRole('dialog').getByRole('button', { name: '恢复默认' }).click();
  await expect(link(page, '邮箱管理')).toBeVisible();
  await expect(pins(page)).toHaveCount(0);
});

test('a change made elsewhere arrives, and a hidden page is still found and opened', async ({
  page,
}) => {
  const socket = page.waitForEvent('websocket');
  await open(page, 'index');
  await socket;
  await unfoldMenu(page);
  await expect(link(page, '账号管理')).toBeVisible();
  const hidden = ['/system/user'];
  await callAs(page, 'PUT', '/sysMenu/preferences', { pinned: [], hidden, order: [] });
  await expect(link(page, '账号管理')).toHaveCount(0);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('账号管理');
  await page.getByRole('option', { name: /^账号管理/ }).click();
  await expect(page.getByRole('heading', { name: '账号管理' })).toBeVisible();
});

test('a phone reaches it under the account, and a change that is not saved is undone', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page, 'index');
  await page.getByRole('button', { name: /^账号：/ }).click();
  await page.getByRole('menuitem', { name: '自定义菜单' }).click();
  await page.route('**/sysMenu/preferences', (route) =>
    route.fulfill({ json: { errno: 500, errmsg: '暂时无法保存' } }),
  );
  await button(page, '隐藏 首页').click();
  await expect(page.getByText('暂时无法保存')).toBeVisible();
  await expect(button(page, '隐藏 首页')).toBeVisible();
});
