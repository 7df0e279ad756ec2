import { expect, signIn, test } from './fixtures';
import { button, field, mailboxesOf, menuOf, open, row, tabsOf, unfoldMenu } from './screens';

const menuLink = (page: any, path: string) => menuOf(page).locator(`a[href="/hrm/web${path}"]`);

test('each person gets their own menu, and what is not in it is refused', async ({ page }) => {
  await signIn(page, 'admin');
  const [shared] = await mailboxesOf(page);
  await open(page, './');
  await expect(page).toHaveURL(/\/index$/);
  await expect(page).toHaveTitle('HRM Portal');
  await expect(menuLink(page, `/receive/${shared.tableName}`)).toBeVisible();
  await expect(menuLink(page, '/system/user')).toHaveCount(0);
  await unfoldMenu(page);
  await expect(menuLink(page, '/system/user')).toBeVisible();

  await signIn(page, 'staff');
  const [own] = await mailboxesOf(page);
  await open(page, 'emailIndex');
  await expect(page).toHaveURL(new RegExp(`/receive/${own.tableName}$`));
  await expect(menuLink(page, '/system/user')).toHaveCount(0);

  for (const address of ['system/user', `receive/${shared.tableName}`, `send/${shared.id}/write`]) {
    await page.goto(address);
    await expect(page).toHaveURL(/\/401$/);
    await expect(page.getByRole('heading', { name: '你无权访问此页面' })).toBeVisible();
  }
  await page.goto('no/such/page');
  await expect(page).toHaveURL(/\/404$/);
  await button(page, '返回首页').click();
  await expect(tabsOf(page).getByRole('link')).toHaveText(['首页', '收件箱']);
});

test('finance has mail, and no home in the breadcrumb', async ({ page }) => {
  await signIn(page, 'finance');
  await open(page, 'emailIndex');
  await expect(page).toHaveURL(/\/receive\//);
  await expect(page.getByRole('navigation', { name: '当前位置' })).not.toContainText('首页');
});

test('tabs keep their work and hide their dialogs, with no page load between them', async ({
  page,
}) => {
  await signIn(page, 'admin');
  const [mailbox] = await mailboxesOf(page);
  await open(page, `send/${mailbox.id}`);
  await unfoldMenu(page);
  const visits: string[] = [];
  const pageLoads: string[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('/sysOperLog')) visits.push(request.postDataJSON().clickUrl);
    if (request.isNavigationRequest() || request.url().includes('_rsc='))
      pageLoads.push(request.url());
  });
  await field(page, '邮件正文').fill('写到一半');

  await menuLink(page, '/system/user').click();
  await page.getByRole('searchbox').fill('staff');
  await expect(page).toHaveURL(/keyword=staff$/);
  await button(page, '新增账号').click();
  await field(page, '姓名').fill('填到一半');

  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await field(page, '邮件正文').press('End');
  await page.keyboard.type('.');
  await expect(field(page, '邮件正文')).toHaveText('写到一半.');

  await menuLink(page, '/system/user').click();
  await expect(page).toHaveURL(/keyword=staff$/);
  await expect(field(page, '姓名')).toHaveValue('填到一半');

  await button(page, '关闭 账号管理').click();
  await button(page, '放弃').click();
  await expect(field(page, '邮件正文')).toHaveText('写到一半.');
  expect(pageLoads).toEqual([]);
  const send = `/send/${mailbox.id}`;
  const paths = () => visits.map((url) => url.split('/hrm/web')[1]);
  await expect.poll(paths).toEqual(['/system/user', send, '/system/user', send]);
});

test('a list keeps its page, order and columns in the address', async ({ page }) => {
  await signIn(page, 'admin');
  await open(page, 'redirect/system/user?limit=10');
  const grid = page.getByRole('grid');
  await grid.getByRole('columnheader', { name: '登录名' }).click();
  await expect(grid.getByRole('row').nth(1)).toContainText('admin');
  await button(page, '第 2 页').click();
  await button(page, '显示的列').click();
  await page.getByRole('menuitemcheckbox', { name: '部门' }).click();
  await expect(page).toHaveURL(
    /web\/system\/user\?limit=10&sort=loginName&order=asc&page=2&toggled=deptName$/,
  );

  await page.reload();
  await expect(grid.getByRole('row')).toHaveCount(11);
  await expect(grid.getByRole('columnheader', { name: '部门' })).toHaveCount(0);
  await expect(row(page, 'admin')).toHaveCount(0);
});

test('language and theme change at once, and come with the next page', async ({ page }) => {
  await signIn(page, 'admin');
  await open(page, 'index');
  await button(page, '切换浅色或深色').click();
  await button(page, 'English').click();
  await expect(page.getByRole('navigation', { name: 'Main menu' })).toContainText('Inbox');

  // With no script but the inline one, this is what the first paint shows.
  await page.route('**/_next/static/**', (route) => route.abort());
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.getByRole('navigation', { name: 'You are here' })).toHaveText('Home');
});

test('on a phone the menu is a drawer that closes when a link is taken', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await signIn(page, 'admin');
  await open(page, 'index');
  await expect(menuOf(page)).toBeHidden();
  await button(page, '展开或收起菜单').click();
  await button(page, '系统管理').click();
  await menuLink(page, '/system/user').click();
  await expect(menuOf(page)).toBeHidden();
  await expect(page.getByRole('list', { name: '账号管理' }).getByRole('listitem')).toHaveCount(20);
});
