import { act, closeNoticesAsTheyCome, choose, select, timeline } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { button, field, menuOf, open, row, unique } from './screens';

test.beforeEach(({ page }) => closeNoticesAsTheyCome(page));

test('HR designs a kind of request, which is returned, resubmitted from a phone and approved', async ({
  page,
}) => {
  test.slow();
  const name = `培训${unique()}`;
  await signIn(page, 'hr');
  await open(page, 'approve/kinds');
  await button(page, '新增申请类型').click();
  await field(page, '名称').fill(name);
  await button(page, '保存').click();

  await test.step('the form and the flow', async () => {
    for (const [type, label] of [
      ['金额', '学费'],
      ['单选', '形式'],
    ] as const) {
      await button(page, type).click();
      await field(page, '名称').fill(label);
    }
    await field(page, '选项').fill('线下');
    await page.keyboard.press('Enter');
    await page.getByText('选项的英文').click();
    await field(page, '线下').fill('In person');
    await button(page, '附件').first().click();
    expect(await graveViolations(page)).toEqual([]);

    await page.getByRole('tab', { name: '流程' }).click();
    await button(page, '在这里添加一步').last().click();
    await page.getByRole('menuitem', { name: '条件分支' }).click();
    await button(page, '添加条件').click();
    await choose(page, select(page, '字段'), '学费');
    await button(page, '完成').click();
    await button(page, '发布').click();
    await expect(page.getByRole('alert').filter({ hasText: '条件不完整' })).toBeVisible();

    const large = page.getByRole('group', { name: '条件 1' });
    await large.getByRole('button', { name: /^条件 1/ }).click();
    await field(page, '值').fill('3000');
    await button(page, '完成').click();
    await large.getByRole('button', { name: '在这里添加一步' }).click();
    await page.getByRole('menuitem', { name: '审批人' }).click();
    await choose(page, select(page, '由谁'), '指定人员');
    await choose(page, select(page, '人员'), '钱秋分', true);
    await button(page, '完成').click();
    await expect(large).toContainText(/学费 大于 3000.*钱秋分/s);
    await button(page, '发布').click();
    await expect(page.getByText('已发布。审批中的申请')).toBeVisible();
    await expect(button(page, '发布')).toBeEnabled();
    expect(await graveViolations(page)).toEqual([]);
  });

  await signIn(page, 'staff');
  await open(page, 'approve/start');
  await page.getByRole('main').getByRole('link', { name }).click();
  const route = page.getByRole('list', { name: '审批流程' }).getByRole('listitem');
  await expect(route).toHaveText([/周远山/]);
  await field(page, '学费').fill('2,000.555');
  await choose(page, select(page, '形式'), '线下');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: '大纲.txt', mimeType: 'text/plain', buffer: Buffer.from('第一章') });
  await expect(page.getByRole('link', { name: '大纲.txt' })).toBeVisible();
  await button(page, '提交').click();
  await expect(field(page, '事由')).toHaveAccessibleDescription('不能为空');
  await expect(field(page, '学费')).toHaveAccessibleDescription(/两位小数/);
  await field(page, '事由').fill(name);
  await field(page, '学费').fill('2,000');
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('周远山审批中');
  const address = page.url();

  await signIn(page, 'finance');
  await open(page, address);
  await expect(page.getByRole('dialog')).toContainText('只有相关人员');
  await signIn(page, 'manager');
  await open(page, 'index');
  await page.getByRole('link', { name: `叶小雪 · ${name}` }).click();
  await act(page, '退回', '请含教材费');

  await page.setViewportSize({ width: 390, height: 800 });
  await signIn(page, 'staff');
  await open(page, address);
  await button(page, '修改并重新提交').click();
  await expect(field(page, '学费')).toHaveValue('2000.00');
  await field(page, '学费').fill('3000.01');
  await expect(route).toHaveText([/周远山/, /钱秋分/]);
  expect([await sidewaysScroll(page), await graveViolations(page)]).toEqual([0, []]);
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('叶小雪重新提交');
  await signIn(page, 'manager');
  await open(page, address);
  await act(page, '同意', '同意参加');
  expect(await graveViolations(page)).toEqual([]);

  await page.setViewportSize({ width: 1440, height: 900 });
  await signIn(page, 'finance');
  await open(page, 'approve/center');
  await row(page, name).getByRole('checkbox').check();
  await button(page, '批量同意').click();
  await button(page, '同意').click();
  await expect(row(page, name)).toHaveCount(0);
  await page.getByRole('tab', { name: '我已处理' }).click();
  await row(page, name).click();
  await expect(page.getByRole('dialog')).toContainText(/已通过.*¥3,000\.01.*大纲\.txt.*审批通过/s);

  await page.evaluate(() => void (window.print = () => undefined));
  await button(page, '打印').click();
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`${name}已通过`);
  await expect(timeline(page)).toContainText('请含教材费');

  await page.emulateMedia({ media: 'screen' });
  await page
    .context()
    .addCookies([{ name: 'HRM-LOCALE', value: 'en', url: new URL(address).origin }]);
  await open(page, address);
  await expect(page.getByRole('dialog')).toContainText('In person');
});

test('Next leads from one waiting request to the one below it', async ({ page }) => {
  await signIn(page, 'manager');
  const { list } = await callAs(page, 'GET', '/approval/page');
  await open(page, `approve/center?id=${list[0].id}`);
  await expect(page.getByRole('dialog')).toContainText(list[0].number);
  await button(page, '下一条').click();
  await expect(page.getByRole('dialog')).toContainText(list[1].number);
});

test("a delegate's count rises by itself, and they pass a task on for its owner", async ({
  page,
  browser,
  baseURL,
}) => {
  const subject = `借用${unique()}`;
  await signIn(page, 'recruiter');
  await open(page, 'approve/center');
  await button(page, '委托').click();
  await choose(page, select(page, '委托给'), '许白露', true);
  await button(page, '添加委托').click();
  await expect(button(page, '取消委托')).toBeVisible();

  const delegate = await browser.newPage({ baseURL, locale: 'zh-CN' });
  await signIn(delegate, 'payroll');
  const { total } = await callAs(delegate, 'GET', '/approval/page');
  const count = menuOf(delegate).getByRole('link', { name: /审批中心/ });
  await open(delegate, 'approve/center');
  await expect(count).toHaveText(`审批中心${total || ''}`);

  const applicant = await browser.newPage({ baseURL, locale: 'zh-CN' });
  await signIn(applicant, 'staff');
  await open(applicant, 'approve/start');
  await applicant.getByRole('main').getByRole('link', { name: '通用申请' }).click();
  await field(applicant, '申请事项').fill(subject);
  await field(applicant, '事由').fill('活动用');
  await button(applicant, '提交').click();
  await expect(select(applicant, '同事').first()).toHaveAccessibleDescription(/请选择一位/);
  await choose(applicant, select(applicant, '同事').first(), '苏谷雨', true);
  await button(applicant, '提交').click();

  await expect(count).toHaveText(`审批中心${total + 1}`);
  await row(delegate, subject).click();
  await expect(delegate.getByText('您正在代苏谷雨审批')).toBeVisible();
  await button(delegate, '更多').click();
  await delegate.getByRole('menuitem', { name: '转交' }).click();
  await choose(delegate, select(delegate, '同事'), '卫惊蛰', true);
  await button(delegate, '转交').click();
  await expect(timeline(applicant)).toContainText('许白露（代苏谷雨）转交给卫惊蛰');
  await act(applicant, '撤回', '不需要了');

  await button(page, '取消委托').click();
  await expect(button(page, '取消委托')).toHaveCount(0);
  await Promise.all([delegate.close(), applicant.close()]);
});

test('a system is asked for, returned, granted onto the home page and revoked', async ({
  page,
}) => {
  const reason = `看数据${unique()}`;
  const launcher = page.getByRole('link', { name: '数据看板', exact: true });
  await signIn(page, 'staff');
  await open(page, 'approve/start');
  await page.getByRole('main').getByRole('link', { name: '权限申请' }).click();
  await choose(page, select(page, '申请内容'), '系统 · 数据看板');
  await field(page, '事由').fill('看看');
  await button(page, '提交').click();
  await expect(timeline(page)).toBeVisible();
  const address = `rbacAudit/${new URL(page.url()).searchParams.get('id')}`;
  const as = async (loginName: string, where = address) => {
    await signIn(page, loginName);
    await open(page, where);
  };

  await as('manager');
  await expect(page.getByRole('dialog')).toContainText('首页的“数据看板”入口');
  await act(page, '退回', '请写明用途');
  await as('staff');
  await button(page, '修改并重新提交').click();
  await field(page, '事由').fill(reason);
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('重新提交');
  for (const approver of ['manager', 'mu.hanmei']) {
    await as(approver);
    await act(page, '同意', `${approver} 同意`);
  }

  await as('staff', 'index');
  await expect(launcher).toBeVisible();
  await as('admin', 'approve/access');
  await row(page, reason).getByRole('button', { name: '收回' }).click();
  await page.getByRole('dialog').getByRole('button', { name: '收回' }).click();
  await expect(row(page, reason)).toContainText('已收回');
  await as('staff', 'index');
  await expect(page.getByRole('link', { name: /代码仓库/ })).toBeVisible();
  await expect(launcher).toHaveCount(0);
});
