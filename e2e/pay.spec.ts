import { choose, select } from './approving';
import { expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, field, open, row, unique } from './screens';

test('payroll adds a city, and staff work out their take-home pay there', async ({ page }) => {
  const city = `示例市${unique()}`;
  await signIn(page, 'payroll');
  await open(page, 'pay/rates');
  await expect(row(page, '北京')).toContainText('待核对');
  await button(page, '新增方案').click();
  await field(page, '城市').fill(city);
  await page.getByLabel('起始月份').last().fill('2026-01');
  for (const [name, value] of [
    ['社保基数下限', '4000'],
    ['社保基数上限', '20,000'],
    ['公积金基数下限', '2000'],
    ['公积金基数上限', '20000'],
  ])
    await field(page, name!).fill(value!);
  await page
    .getByRole('group', { name: '医疗及生育保险' })
    .getByRole('textbox', { name: '个人另缴' })
    .fill('0');
  await button(page, '保存').click();
  await expect(row(page, city)).toContainText('22.5%');

  await signIn(page, 'staff');
  await open(page, 'pay/calculator');
  await field(page, '税前月薪（元）').fill('30000');
  await choose(page, select(page, '缴费城市'), city);
  await field(page, '每月专项附加扣除（元）').fill('2000');
  await field(page, '年终奖（元）').fill('100000');
  const months = page.getByRole('region', { name: '每月', exact: true }).getByRole('row');
  await expect(months.nth(2)).toHaveText('2 月24,875.00625.0037,000.00 × 10% − 2,520.00 − 555.00');
  await expect(months.last()).toContainText('27,480.00');
  await expect(page.getByRole('region', { name: '年终奖的个税' })).toContainText('¥21,100.00');
  expect(await graveViolations(page)).toEqual([]);
});
