import { dayAfter } from '@/lib/common/days';
import { act, timeline } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { sidewaysScroll } from './inspect';
import { button, field, open, row } from './screens';

test('HR adjusts a balance; leave is asked for on a phone, returned, approved, shown as away and cancelled', async ({
  page,
}) => {
  const as = async (loginName: string, where: string) => {
    await signIn(page, loginName);
    await open(page, where);
  };
  await signIn(page, 'staff');
  const { name } = await callAs(page, 'GET', '/sysUser');
  const { left } = await callAs(page, 'GET', '/leave/account?pool=annual');
  const soon = dayAfter(new Date().toISOString().slice(0, 10), 3);
  let day = soon;
  while (!(await callAs(page, 'GET', `/calendar/workdays?from=${day}&to=${day}`)).days)
    day = dayAfter(day, 1);

  await as('hr', `leave/components/yearDaysInfo?keyword=${name}`);
  await row(page, name).getByRole('button', { name: '调整' }).click();
  await field(page, '调整天数').fill('1.5');
  await field(page, '调整原因').fill('周末值班');
  await button(page, '保存').click();
  await expect(row(page, name)).toContainText(`${left + 1.5} 天`);
  await row(page, name).getByText(name).click();
  await expect(page.getByRole('dialog')).toContainText('周末值班');

  await page.setViewportSize({ width: 390, height: 800 });
  await as('staff', 'leave/mine');
  await button(page, '请假').click();
  await page.getByLabel('开始日期').fill(day);
  await expect(page.getByLabel('结束日期')).toHaveValue(day);
  await expect(page.getByText(/^共 1 天，这些日期可用/)).toBeVisible();
  expect(await sidewaysScroll(page)).toBe(0);
  await button(page, '提交').click();
  await expect(timeline(page)).toBeVisible();
  const address = `approve/center?id=${new URL(page.url()).searchParams.get('id')}`;

  await as('manager', address);
  await act(page, '退回', '上午有评审');
  await as('staff', address);
  await button(page, '修改并重新提交').click();
  await page.getByRole('combobox', { name: '开始时段' }).click();
  await page.getByRole('option', { name: '下午' }).click();
  await expect(page.getByText(/^共 0.5 天/)).toBeVisible();
  await field(page, '事由').fill('看牙');
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('重新提交');
  await as('manager', address);
  await act(page, '同意', '好的');

  await page.setViewportSize({ width: 1440, height: 900 });
  await open(page, `leave/away?month=${day.slice(0, 7)}`);
  await expect(page.getByRole('group', { name: day })).toContainText(`${name} 下午`);
  await expect(page.getByRole('main')).not.toContainText(/看牙|年假/);

  await as('staff', 'leave/mine');
  await row(page, `${day} 下午`).getByRole('button', { name: '销假' }).click();
  await page.getByRole('dialog').getByRole('button', { name: '销假' }).click();
  await expect(row(page, `${day} 下午`)).toContainText('已销假');
  await expect(page.getByRole('region', { name: '年假余额' })).toContainText(`${left + 1.5} 天`);

  await as('manager', address);
  await expect(timeline(page)).toContainText(`销假：自 ${day} 下午起`);
});
