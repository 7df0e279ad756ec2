import type { Page } from '@playwright/test';
import { callAs, DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import { button, field, open, row, unique } from './screens';

const dialog = (page: Page) => page.getByRole('dialog');
const panel = (page: Page, name: string) => page.getByRole('region', { name });

async function pick(page: Page, label: string, text: string) {
  await dialog(page).getByRole('combobox', { name: label }).fill(text);
  await page.getByRole('option', { name: text }).first().click();
}

async function save(page: Page, name = '保存') {
  await dialog(page).getByRole('button', { name }).click();
  await expect(dialog(page)).toBeHidden();
}

test('HR adds a department and a person, keeps their record, and records their leaving', async ({
  page,
}) => {
  test.slow();
  const [team, name] = [`新组${unique()}`, `新人${unique()}`];
  await signIn(page, 'hr');
  await open(page, 'organization/dept');
  await page
    .getByRole('row', { name: '研发中心' })
    .getByRole('button', { name: '添加下级' })
    .click();
  await field(page, '名称').fill(team);
  await save(page);

  await open(page, 'organization/staff');
  await button(page, '新增员工').click();
  await field(page, '姓名').fill(name);
  await field(page, '登录名').fill(unique());
  await field(page, '手机号').fill('+86 139 0000 1234');
  await pick(page, '直属上级', '周远山');
  await save(page);
  await expect(panel(page, '账号与联系方式')).toContainText('13900001234');
  const record = page.url();

  await page.getByRole('tab', { name: '个人信息' }).click();
  await button(page, '修改身份').click();
  await field(page, '证件号码').fill('110105194912310021');
  await button(page, '保存').click();
  await expect(dialog(page)).toContainText('身份证号有误');
  await field(page, '证件号码').fill('11010519491231002x');
  await save(page);
  await expect(panel(page, '身份')).toContainText('**************002X');
  await button(page, '修改身份').click();
  for (const [label, option] of [
    ['生日历法', '农历'],
    ['农历月', '腊月'],
    ['农历日', '廿三'],
  ]) {
    await dialog(page).getByRole('combobox', { name: label }).click();
    await page.getByRole('option', { name: option }).click();
  }
  await save(page);
  await button(page, '查看完整证件号码').click();
  await expect(panel(page, '身份')).toContainText(/11010519491231002X.*1949-12-31.*农历腊月廿三/);
  await button(page, '修改子女').click();
  await button(page, '添加一条').click();
  await field(page, '姓名').fill('小示例');
  await dialog(page).getByLabel('出生日期').fill('2024-05-20');
  await save(page);
  await expect(panel(page, '子女')).toContainText('小示例 · 2024-05-20');
  await page.getByRole('tab', { name: '附件' }).click();
  await button(page, '修改档案附件').click();
  await dialog(page)
    .locator('input[type=file]')
    .setInputFiles({ name: '学历证明.txt', mimeType: 'text/plain', buffer: Buffer.from('x') });
  await expect(page.getByText('上传成功')).toBeVisible();
  await save(page);
  await expect(panel(page, '档案附件')).toContainText('学历证明.txt');

  await open(page, 'organization/dept');
  await page.getByRole('row', { name: team }).getByRole('button', { name: '人员' }).click();
  await button(page, '添加人员').click();
  await pick(page, '人员', name);
  await save(page);
  await expect(row(page, name)).toContainText(team);

  await open(page, record);
  await button(page, '办理离职').click();
  await save(page, '办理离职');
  await expect(button(page, '重新入职')).toBeVisible();
  await page.getByRole('tab', { name: '变动记录' }).click();
  await expect(
    page.getByRole('main').getByRole('listitem').filter({ hasText: team }),
  ).toContainText('信息变更');
});

test('staff browse from the chart to a colleague, and a manager sees no private tab', async ({
  page,
}) => {
  await signIn(page, 'staff');
  await open(page, 'organization/chart');
  await page.getByRole('button', { name: '周远山' }).click();
  await dialog(page).getByRole('button', { name: '喻松涛' }).click();
  await expect(dialog(page)).toContainText(/yu\.songtao@.*周远山.*沈星河.*柏清泉/);
  await expect(page.getByRole('link', { name: '员工档案' })).toHaveCount(0);
  await open(page, 'organization/directory');
  await page.getByRole('treeitem', { name: '华北区', exact: true }).click();
  await expect(page.getByText('共 4 条')).toBeVisible();

  await signIn(page, 'manager');
  await open(page, 'organization/staff');
  await row(page, '叶小雪').click();
  await expect(page.getByRole('tab')).toHaveText(['任职', '变动记录']);
});

test('the personal centre changes a picture and a phone, and signs another device out', async ({
  page,
  browser,
}) => {
  const elsewhere = await browser.newPage();
  await signIn(elsewhere, 'mu.hanmei', DEMO_PASSWORD);
  await signIn(page, 'mu.hanmei');
  await open(page, 'index');
  await page.getByRole('button', { name: /^账号：/ }).click();
  await page.getByRole('menuitem', { name: '个人中心' }).click();
  await button(page, '修改账号与联系方式').click();
  await expect(dialog(page).getByRole('textbox')).toHaveCount(2);
  await field(page, '办公电话').fill('9001');
  await save(page);
  await expect(panel(page, '账号与联系方式')).toContainText('9001');

  const photo = { name: 'me.png', mimeType: 'image/png', buffer: await page.screenshot() };
  await page.locator('main input[type=file]').setInputFiles(photo);
  await expect(button(page, '移除头像')).toBeVisible();
  expect((await callAs(page, 'GET', '/sysUser')).avatarUrl).toMatch(/avatar\.png$/);

  await button(page, '退出其他设备').click();
  await expect(page.getByText('已退出')).toBeVisible();
  expect(await (await elsewhere.request.get('hrmserver/sysUser')).json()).toMatchObject({
    errno: 501,
  });
  await page.getByRole('link', { name: '我的档案' }).click();
  await page.getByRole('tab', { name: '个人信息' }).click();
  await expect(page).toHaveURL(/profile\/personal$/);
  await expect(panel(page, '工资卡')).toContainText('****');
});

test('a post and a rank each list their people at an address of their own', async ({ page }) => {
  await signIn(page, 'hr');
  const { list } = await callAs(page, 'GET', '/staff/page');
  const person = list.find(({ postId, rankId }: any) => postId && rankId);
  for (const [address, name] of [
    [`system/post-user/post/${person.postId}`, person.postName],
    [`organization/rank-user/rank/${person.rankId}`, person.rankName],
  ]) {
    await open(page, `${address}?keyword=${person.name}`);
    await expect(page.getByRole('heading', { name: `${name}的人员` })).toBeVisible();
    await expect(row(page, person.name).first()).toBeVisible();
  }
});
