import type { Page } from '@playwright/test';
import { statutoryDays } from '@/hrmserver/features/calendar/rules/special-days';
import { dayAfter } from '@/lib/common/days';
import { act, closeNoticesAsTheyCome, choose, select, timeline } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { sidewaysScroll } from './inspect';
import { button, field, open, row, unique } from './screens';

/** A workday from three days on, with no leave yet. A year that the calendar lacks is imported. */
async function freeWorkday(page: Page, userId: number) {
  await signIn(page, 'hr');
  const { list } = await callAs(page, 'GET', '/leave/type/list');
  const typeId = list.find(({ name }: any) => name === '事假').id;
  for (let ahead = 3; ahead < 30; ahead++) {
    const day = dayAfter(new Date().toISOString().slice(0, 10), ahead);
    const year = day.slice(0, 4);
    if (!(await callAs(page, 'GET', `/calendar/year?year=${year}`)).isKnown) {
      const days = statutoryDays(Number(year)).map((date) => ({
        name: '假日',
        date,
        isOffDay: true,
      }));
      await callAs(page, 'POST', '/calendar/import', { year, text: JSON.stringify({ days }) });
    }
    const asked = { userId, typeId, firstDay: day, lastDay: day };
    if (!(await callAs(page, 'POST', '/leave/quote', asked)).fault) return day;
  }
  throw new Error('No workday is free');
}

test.beforeEach(({ page }) => closeNoticesAsTheyCome(page));

test('HR adjusts a balance; leave is asked for on a phone, returned, approved, shown as away and cancelled', async ({
  page,
}) => {
  const as = async (loginName: string, where: string) => {
    await signIn(page, loginName);
    await open(page, where);
  };
  await signIn(page, 'staff');
  const { id, name } = await callAs(page, 'GET', '/sysUser');
  const { left } = await callAs(page, 'GET', '/leave/account?pool=annual');
  const day = await freeWorkday(page, id);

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
  const made = new URL(page.url()).searchParams.get('id');
  const address = `approve/center?id=${made}`;
  const ownRow = row(page, `${day} 下午`).and(page.locator(`[data-id="${made}"]`));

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
  await ownRow.getByRole('button', { name: '销假' }).click();
  await page.getByRole('dialog').getByRole('button', { name: '销假' }).click();
  await expect(ownRow).toContainText('已销假');
  await expect(page.getByRole('region', { name: '年假余额' })).toContainText(`${left + 1.5} 天`);

  await as('manager', address);
  await expect(timeline(page)).toContainText(`销假：自 ${day} 下午起`);
});

test('HR adds a type, sets the policy, imports a balance and files leave for someone', async ({
  page,
}) => {
  const [type, dialog] = [`献血假${unique()}`, page.getByRole('dialog')];
  await signIn(page, 'hr');
  const [person] = (await callAs(page, 'GET', '/staff/page?keyword=xie.yunfan')).list;
  const day = await freeWorkday(page, person.id);
  const policy = await callAs(page, 'GET', '/leave/policy');

  await open(page, 'leave/settings');
  await button(page, '新增假别').click();
  await field(page, '名称').fill(type);
  await dialog.getByRole('button', { name: '保存' }).click();
  await expect(button(page, type)).toBeVisible();
  await button(page, '广东').click();
  await field(page, '结转有效期至（月-日）').fill('02-30');
  await button(page, '保存').click();
  await expect(field(page, '结转有效期至（月-日）')).toHaveAccessibleDescription(/如 03-31/);
  await field(page, '结转有效期至（月-日）').fill(policy.carryUntil);
  await button(page, '保存').click();
  await expect
    .poll(() => callAs(page, 'GET', '/leave/policy'))
    .toMatchObject({ childcareDays: 10, isStacked: false });
  await callAs(page, 'PUT', '/leave/policy', { ...policy, version: policy.version + 1 });

  await open(page, 'leave/components/yearDaysInfo?keyword=xie.yunfan');
  await button(page, '导入期初余额').click();
  const buffer = Buffer.from('登录名,剩余年假\nxie.yunfan,17.5');
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: '余额.csv', mimeType: 'text/csv', buffer });
  await dialog.getByRole('button', { name: '导入', exact: true }).click();
  await button(page, '完成').click();
  await expect(row(page, person.name)).toContainText('17.5 天');

  await open(page, 'leave/records');
  await button(page, '代他人请假').click();
  await choose(page, select(page, '代他人请假'), person.name, true);
  await choose(page, select(page, '假别'), type);
  await page.getByLabel('开始日期').fill(day);
  await expect(page.getByRole('list', { name: '审批流程' })).toContainText('周远山');
  await button(page, '提交').click();
  await expect(dialog).toContainText(new RegExp(`${person.name}.*${type}.*代办人林立春`, 's'));
});
