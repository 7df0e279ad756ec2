import type { Page } from '@playwright/test';
import { act, choose, closeNoticesAsTheyCome, select } from './approving';
import { callAs, DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import { inDays } from './recruiting';
import { button, field, open, unique } from './screens';

async function approveUnseen(page: Page, loginName: string, id: string) {
  await signIn(page, loginName);
  const { taskId } = await callAs(page, 'GET', `/approval/get?id=${id}`);
  await callAs(page, 'POST', '/approval/decide', { taskId, action: 'approve' });
}

async function submit(page: Page) {
  await button(page, '提交').click();
  await expect(page).toHaveURL(/jobChange\/\d+$/);
  return page.url().split('/').at(-1)!;
}

test('someone is transferred, and then resigns, which opens their leaving checklist', async ({
  page,
}) => {
  test.slow();
  const main = page.getByRole('main');
  const [loginName, name] = [`mover-${unique()}`, `调动者${unique()}`];
  await closeNoticesAsTheyCome(page);
  await signIn(page, 'admin');
  const [head] = (await callAs(page, 'GET', '/staff/page?keyword=yu.songtao')).list;
  const { deptId } = await callAs(page, 'GET', `/staff/get?id=${head.id}`);
  const { id: userId } = await callAs(page, 'POST', '/staff/create', {
    loginName,
    name,
    deptId,
    managerId: head.id,
    hireDate: inDays(-400),
  });
  const { link } = await callAs(page, 'POST', '/sysUser/resetLink', { id: userId });
  await callAs(page, 'POST', '/sysUser/emailResetPassword', {
    token: new URL(link).searchParams.get('token'),
    password: DEMO_PASSWORD,
  });

  await test.step('a transfer dated today changes the record with its last approval', async () => {
    await signIn(page, 'manager');
    await open(page, 'transfer/apply');
    await choose(page, select(page, '员工'), name, true);
    await expect(main).toContainText('现为：平台组');
    await field(page, '生效日期').fill(inDays(0));
    await choose(page, select(page, '部门'), '应用组', true);
    await choose(page, select(page, '直属上级'), '范晨光', true);
    await field(page, '说明').fill('新项目需要');
    const id = await submit(page);
    await expect(main).toContainText('平台组 → 应用组');
    for (const approver of ['yu.songtao', 'hr']) await approveUnseen(page, approver, id);
    expect(await callAs(page, 'GET', `/staff/get?id=${userId}`)).toMatchObject({
      deptName: '应用组',
      managerName: '范晨光',
    });
  });

  await signIn(page, loginName);
  await open(page, 'leaving/apply');
  await field(page, '最后工作日').fill(inDays(10));
  await expect(main.getByRole('alert')).toContainText(`通知期到 ${inDays(30)}`);
  await field(page, '说明').fill('继续深造');
  const id = await submit(page);
  await approveUnseen(page, 'fan.chenguang', id);
  await signIn(page, 'hr');
  await open(page, `jobChange/${id}`);
  await expect(main.getByRole('alert')).toContainText('应提前 30 天');
  await act(page, '同意', '同意提前离职');
  await main.getByRole('link', { name: '查看离职清单' }).click();
  await expect(page).toHaveURL(/checklists\/\d+$/);
  await expect(main).toContainText(`应用组 · 最后工作日 ${inDays(10)}`);
  expect(await callAs(page, 'GET', `/staff/get?id=${userId}`)).toMatchObject({
    status: 'leaving',
    leaveDate: inDays(10),
  });
});
