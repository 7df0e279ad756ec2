import type { Page } from '@playwright/test';
import { startService } from '@/testing/service';
import { sendJson, startStandInServer } from '@/testing/stand-in-server';
import { browserTest, DEMO_TIMEOUT_MS, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, menuOf, open, submitSignIn } from './screens';

const box = (page: Page) => page.getByRole('combobox', { name: '搜索', exact: true });
const chosen = (page: Page) => page.getByRole('option', { selected: true });
const hits = (page: Page, group: string) =>
  page.getByRole('listbox').getByRole('group', { name: group }).getByRole('option');

test('initials find a page, by keyboard alone', async ({ page }) => {
  await signIn(page, 'admin');
  await open(page, 'index');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('sjx');
  await expect(chosen(page)).toHaveText(/^收件箱.*邮件/);
  expect(await graveViolations(page)).toEqual([]);

  await box(page).fill('zhgl');
  await expect(chosen(page)).toHaveText('账号管理系统管理');
  await box(page).fill('');
  await expect(chosen(page)).toHaveText('首页');
  await page.keyboard.press('ArrowDown');
  await expect(chosen(page)).not.toHaveText('首页');
  await page.keyboard.press('ArrowUp');
  await expect(box(page)).toHaveAttribute(
    'aria-activedescendant',
    (await hits(page, '页面').first().getAttribute('id'))!,
  );
  await page.keyboard.type('zhanghao');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\/system\/user$/);

  await page.keyboard.press('Meta+k');
  await expect(box(page)).toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(box(page)).toBeHidden();
});

test('typing is kept while its code loads, and an input method keeps its keys', async ({
  page,
}) => {
  await signIn(page, 'staff');
  await open(page, 'index');
  await page.waitForLoadState('networkidle');
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/*.js', (route) => released.then(() => route.continue()));
  await page.keyboard.press('Control+k');
  await page.keyboard.type('xgmm');
  await expect(box(page)).toHaveValue('xgmm');
  release();
  await expect(chosen(page)).toHaveText('修改密码');

  for (const key of ['Enter', 'Escape']) {
    await box(page).dispatchEvent('keydown', { key, isComposing: true });
  }
  await expect(box(page)).toBeVisible();
  await expect(page).toHaveURL(/\/index$/);
});

test('colleagues and mail are found, but only what the person may open', async ({ page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  const find = async (words: string) => {
    await page.getByRole('button', { name: /^搜索（/ }).click();
    await box(page).fill(words);
  };
  await signIn(page, 'hr');
  await open(page, 'index');
  await find('zys');
  await expect(hits(page, '同事').first()).toContainText('周远山');
  expect(await graveViolations(page)).toEqual([]);
  await hits(page, '同事').first().click();
  await expect(page.getByText('已复制')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^manager@/);

  await find('申请开具在职证明');
  await hits(page, '邮件').first().click();
  await expect(page).toHaveURL(/\/receive\/personnel\?id=\d+$/);

  await signIn(page, 'staff');
  await open(page, 'index');
  await find('申请开具在职证明');
  await expect(page.getByText('没有找到，换个关键词试试。')).toBeVisible();
  await box(page).fill('账号管理');
  await expect(hits(page, '页面')).toHaveCount(0);
});

browserTest(
  "an existing server's menu is searched, beside the company's search page",
  async ({ page }) => {
    browserTest.setTimeout(DEMO_TIMEOUT_MS);
    const server = await startStandInServer();
    const replies = {
      '/sysUser': { id: 7, loginName: 'lin', name: '林小测', roleList: [] },
      '/sysMenu/getRouters': [],
      '/sysOperLog': null,
      '/emailInfo/userEmailList': [],
    };
    for (const [path, data] of Object.entries(replies)) {
      server.on(path, (_request, response) => sendJson(response, { errno: 0, data }));
    }
    const searchUrl = `${new URL(server.url).origin}/find?in=wiki`;
    const env = { HRM_SERVER_URL: server.url, HRM_SEARCH_URL: searchUrl };
    const portal = await startService('start', { env });
    try {
      await page.goto(`${portal.origin}/hrm/web/index`);
      const visit = page.waitForRequest(/\/sysOperLog$/);
      await submitSignIn(page, 'lin', 'any password');
      await visit;
      await menuOf(page).click({ button: 'right' });
      await page.keyboard.press('Control+k');
      await box(page).fill('首页');
      await expect(page.getByRole('option')).toHaveText(['首页', '在外部搜索中查找“首页”']);

      const asked = page
        .context()
        .waitForEvent('request', (request) => request.url().includes('/find'));
      await hits(page, '外部搜索').click();
      expect((await asked).url()).toBe(`${searchUrl}&kw=${encodeURIComponent('首页')}`);
      await expect(page).toHaveURL(/\/index$/);
      await expect(button(page, '全部公告')).toHaveCount(0);
      expect(server.requests.filter(({ url }) => /search|Notice|preferences/.test(url!))).toEqual(
        [],
      );
    } finally {
      await portal.stop();
      await server.stop();
    }
  },
);
