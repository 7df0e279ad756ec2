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

  await page.setViewportSize({ width: 390, height: 800 });
  await months.nth(2).getByRole('cell').first().scrollIntoViewIfNeeded();
  await expect(months.nth(2).getByRole('cell').last()).toBeInViewport({ ratio: 0.99 });
});

test('payroll writes a scheme, which is checked and tried as it is typed, and assigns someone', async ({
  page,
}) => {
  const [item, scheme] = [`全勤奖${unique()}`, `方案${unique()}`];
  await signIn(page, 'payroll');
  await open(page, 'pay/schemes?view=items');
  await button(page, '新增项目').click();
  await field(page, '名称').fill(item);
  await button(page, '保存').click();
  await expect(row(page, item)).toContainText('方案中的公式');

  await page.getByRole('tab', { name: '薪资方案' }).click();
  await button(page, '新增方案').click();
  await field(page, '名称').fill(scheme);
  await button(page, '添加项目').click();
  await choose(page, select(page, '项目').last(), item);
  const [formula, said] = [
    field(page, '公式').last(),
    page.getByRole('dialog').getByRole('status').last(),
  ];
  await formula.fill('100 + ');
  await button(page, item).click();
  await expect(said).toHaveText(`循环引用：${item} → ${item}`);
  await formula.fill('if(无薪假天数=0，约定工资*2%，0)');
  await expect(said).toHaveText('试算：174.00');
  await field(page, '无薪假天数').fill('1');
  await expect(said).toHaveText('试算：0.00');
  expect(await graveViolations(page)).toEqual([]);
  await button(page, '保存').click();

  await row(page, scheme).getByRole('button', { name: '人员' }).click();
  await expect(page).toHaveURL(/\/pay\/scheme-user\/scheme\/\d+$/);
  await button(page, '分配人员').click();
  await choose(page, select(page, '员工'), '叶小雪', true);
  await page.getByRole('dialog').getByLabel('生效日期').fill('2099-01-01');
  await button(page, '保存').click();
  await row(page, '叶小雪').getByText('2099-01-01').click();
  await expect(page.getByRole('region', { name: '薪资方案' })).toContainText(scheme);
});
