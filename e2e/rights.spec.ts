import type { Locator, Page } from '@playwright/test';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, field, menuOf, open, row, unfoldMenu, unique } from './screens';

const action = (within: Locator, name: string) => within.getByRole('button', { name, exact: true });
const dialogOf = (page: Page) => page.getByRole('dialog').last();

async function choose(page: Page, label: string, option: string) {
  await dialogOf(page).getByRole('combobox', { name: label }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

async function save(page: Page) {
  await action(dialogOf(page), '保存').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

test.beforeEach(({ page }) => signIn(page, 'admin'));

test('a new role reaches an open console with exactly its rows, is explained, and goes again', async ({
  page,
  browser,
  baseURL,
}) => {
  test.slow();
  const name = `区域助理${unique()}`;
  const theirs = await (await browser.newContext({ baseURL, locale: 'zh-CN' })).newPage();
  await signIn(theirs, 'meng.cuizhu');
  const { id: userId } = await callAs(theirs, 'GET', '/sysUser');
  await open(theirs, 'index');
  await expect(menuOf(theirs)).not.toContainText('系统管理');

  await open(page, `system/role?keyword=${name}`);
  await button(page, '新增角色').click();
  await field(page, '名称').fill(name);
  await choose(page, '数据范围', '指定部门');
  await button(page, '保存').click();
  await expect(page.getByText('请至少选择一个部门')).toBeVisible();
  await page.getByRole('treeitem', { name: '华北区', exact: true }).locator('input').check();
  const accounts = page.getByRole('group', { name: '账号管理' });
  await accounts.getByRole('checkbox', { name: '重置密码' }).check();
  await expect(accounts.getByRole('checkbox', { name: '账号管理' })).toBeChecked();
  expect(await graveViolations(page)).toEqual([]);
  await save(page);

  await action(row(page, name), '成员').click();
  await button(page, '添加成员').click();
  await dialogOf(page).getByRole('combobox').fill('孟翠竹');
  await page.getByRole('option', { name: '孟翠竹' }).click();
  await save(page);
  await expect(row(page, 'meng.cuizhu')).toBeVisible();

  await expect(menuOf(theirs)).toContainText('系统管理');
  await unfoldMenu(theirs);
  await menuOf(theirs).getByRole('link', { name: '账号管理' }).click();
  await expect(theirs.locator('[role=grid] [role=row][data-id]')).toHaveText(
    Array(4).fill(/华北区/),
  );
  await expect(button(theirs, '新增账号')).toBeHidden();

  await open(page, 'system/user?keyword=meng.cuizhu');
  await action(row(page, 'meng.cuizhu'), '角色').click();
  await expect(page).toHaveURL(new RegExp(`system/user-auth/role/${userId}$`));
  await expect(page.getByRole('checkbox', { name })).toBeChecked();
  expect(await graveViolations(page)).toEqual([]);
  await page.getByRole('link', { name: '查看其权限' }).click();
  await page.getByRole('searchbox', { name: '搜索权限或角色' }).fill('重置');
  await expect(page.getByRole('row', { name: '重置密码' })).toContainText(`${name} 华北区`);
  await page.getByRole('button', { name: '重置密码' }).click();
  await expect(page.getByRole('row', { name: 'meng.cuizhu' })).toContainText(name);

  await open(page, `system/user-auth/role/${userId}`);
  await page.getByRole('checkbox', { name }).uncheck();
  await button(page, '保存').click();
  await expect(menuOf(theirs)).not.toContainText('系统管理');
  await theirs.context().close();

  await open(page, `system/role?keyword=${name}`);
  await action(row(page, name), '复制').click();
  await field(page, '名称').fill(`${name}副本`);
  await save(page);
  await expect(row(page, `${name}副本`)).toContainText('华北区');
  for (const left of [1, 0]) {
    await action(row(page, name).last(), '删除').click();
    await action(dialogOf(page), '删除').click();
    await expect(row(page, name)).toHaveCount(left);
  }
  await open(page, `system/audit?keyword=${name}&action=account.change`);
  await row(page, 'meng.cuizhu').first().click();
  await expect(dialogOf(page).getByRole('cell')).toHaveText([`员工, ${name}`, '员工']);
});

test('a link added to the menu opens, and its click is counted and exported', async ({
  page,
  demo,
}) => {
  const title = `知识库${unique()}`;
  await open(page, 'system/menu');
  await button(page, '新增菜单').click();
  await field(page, '名称').fill(title);
  await field(page, '地址').fill('wiki');
  await page.getByRole('radio', { name: 'education' }).check();
  await button(page, '保存').click();
  await expect(field(page, '地址')).toHaveAccessibleDescription(/完整地址/);
  expect(await graveViolations(page)).toEqual([]);
  await field(page, '地址').fill(`${demo.origin}/hrm/web/api/health`);
  await save(page);

  const recorded = page.waitForResponse(/addLocal$/);
  const popup = page.context().waitForEvent('page');
  await menuOf(page).getByRole('link', { name: title }).click();
  await (await popup).close();
  await recorded;

  await action(page.getByRole('row', { name: '系统管理' }), '修改').click();
  await page.getByRole('checkbox', { name: '不在菜单中显示' }).check();
  await button(page, '保存').click();
  await expect(page.getByText(/管理员可能无法撤销/)).toBeVisible();
  await page.getByRole('checkbox', { name: '不在菜单中显示' }).uncheck();
  await button(page, '取消').click();
  await action(page.getByRole('row', { name: title }), '删除').click();
  await action(dialogOf(page), '删除').click();
  await expect(menuOf(page)).not.toContainText(title);

  await open(page, `tpMenu/index?keyword=${title}`);
  await expect(row(page, title).locator('[data-field=count]')).toHaveText('1');
  await expect(page.getByRole('figure')).toContainText(title);
  const downloading = page.waitForEvent('download');
  await button(page, '导出').click();
  expect((await downloading).suggestedFilename()).toMatch(/点击统计.*\.xlsx$/);
  await page.getByRole('tab', { name: '明细' }).click();
  await row(page, '系统管理员').click();
  await expect(dialogOf(page)).toContainText('/hrm/web/system/menu');
});

test('the sign-in log shows failures, and its retention cannot go below the minimum', async ({
  page,
}) => {
  await callAs(page, 'PUT', '/sysLog/retention', { log: 'signIn', days: 366 });
  await open(page, 'system/loginLog?outcome=failed');
  await expect(row(page, '密码错误').first()).toBeVisible();
  await expect(row(page, '登录成功')).toHaveCount(0);

  await button(page, '修改期限').click();
  await field(page, '保留天数').fill('30');
  await button(page, '保存').click();
  await expect(field(page, '保留天数')).toHaveAccessibleDescription(/不能小于 184/);
  await field(page, '保留天数').fill('200');
  await button(page, '保存').click();
  await button(page, '缩短期限').click();
  await expect(page.getByText('保留 200 天')).toBeVisible();
});
