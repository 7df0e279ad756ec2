import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { readSheet } from 'read-excel-file/node';
import { withThousands } from '@/lib/common/decimals';
import { sumOf } from '@/lib/common/money';
import { endsOfMonth, monthAfter } from '@/lib/common/months';
import { BASE_PATH } from '@/lib/common/paths';
import { textOf } from '@/testing/poppler';
import { act, choose, select } from './approving';
import { browserTest, callAs, DEMO_TIMEOUT_MS, expect, signIn } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { startOwnDemo } from './own-demo';
import { button, field, open, row } from './screens';

// Its own, because a run takes in everyone of a legal entity, whichever journey added them.
const test = browserTest.extend({
  baseURL: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const service = await startOwnDemo();
      await provide(`${service.origin}${BASE_PATH}/`);
      await service.stop();
    },
    { scope: 'test', timeout: DEMO_TIMEOUT_MS },
  ],
});

const dialog = (page: Page) => page.getByRole('dialog');
const inDialog = (page: Page, name: string) =>
  dialog(page).getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true });
const check = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const line = (page: Page, name: string) =>
  dialog(page).locator('details').filter({ hasText: name }).first();

async function saved(page: Page, name: string) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return (await download).path();
}

async function save(page: Page) {
  await inDialog(page, '保存').click();
  await expect(dialog(page)).toBeHidden();
}

test('three months of pay, with a joiner, a leaver, a raise and a correction', async ({ page }) => {
  test.setTimeout(240_000);
  await signIn(page, 'payroll');
  const [{ month: third }] = (await callAs(page, 'GET', '/pay/run/page')).list;
  const [first, second] = [monthAfter(third, -2), monthAfter(third, -1)];
  const fileOf = async (keyword: string) => {
    const [{ id }] = (await callAs(page, 'GET', `/pay/salary/page?keyword=${keyword}`)).list;
    return callAs(page, 'GET', `/pay/person/${id}`);
  };
  const [raised, leaver] = [await fileOf('yin.jiangnan'), await fileOf('bi.hechi')];

  async function begin(month: string) {
    await open(page, 'pay/runs');
    await button(page, '新建批次').click();
    await choose(page, select(page, '发薪主体'), '上海');
    if (month === first) {
      await dialog(page).getByLabel('工资月份').fill(month);
      await dialog(page).getByLabel('发放日期').fill(`${second}-10`);
    }
    await inDialog(page, '保存').click();
    await expect(page.getByRole('heading', { name: `${month} 月度工资` })).toBeVisible();
    return page.url();
  }
  async function setWage(person: any, month: string, wage: string) {
    await open(page, `pay/person/${person.id}`);
    await button(page, '定薪或调薪').click();
    await dialog(page).getByLabel('生效日期').fill(`${month}-01`);
    await field(page, '约定工资').fill(wage);
    await save(page);
  }
  async function slipOf(name: string) {
    await tab(page, '人员与工资条').click();
    await row(page, name).getByText(name).click();
    await expect(dialog(page)).toContainText('实发工资');
  }
  async function finish(address: string) {
    await open(page, address);
    await button(page, '计算').click();
    await button(page, '提交审批').click();
    await inDialog(page, '提交审批').click();
    await expect(button(page, '撤回修改')).toBeVisible();
    await expect(button(page, '同意')).toBeHidden();

    await signIn(page, 'shen.xinghe');
    const { list } = await callAs(page, 'GET', '/approval/page');
    await open(
      page,
      `pay/runs?from=${list.find(({ kindName }: any) => kindName === '工资审批').id}`,
    );
    await act(page, '同意', '核对无误');
    await expect(page.getByRole('region', { name: '批次' })).toContainText('已锁定');

    await signIn(page, 'payroll');
    await open(page, address);
    const [head, ...rows] = (await readSheet(await saved(page, '银行代发表'))) as string[][];
    const total = sumOf(rows.map((cells) => cells[head!.indexOf('金额')]!));
    await expect(page.getByRole('region', { name: '批次' })).toContainText(withThousands(total));
    await button(page, '登记发放').click();
    await save(page);
    await button(page, '发布工资条').click();
    await inDialog(page, '发布工资条').click();
    await expect(page.getByRole('region', { name: '批次' })).toContainText('已发布');
    return rows.map((cells) => cells.join());
  }

  // The first month, with overtime and a bonus typed into the grid.
  await setWage(raised, first, '17400');
  let address = await begin(first);
  await tab(page, '人员与工资条').click();
  await row(page, raised.name).getByRole('textbox', { name: '休息日加班小时' }).fill('8');
  await field(page, `${raised.name} 奖金`).fill('五百');
  await page.keyboard.press('Enter');
  await expect(field(page, `${raised.name} 奖金`)).toHaveAttribute('aria-invalid', 'true');
  await field(page, `${raised.name} 奖金`).fill('500');
  await page.keyboard.press('Enter');
  await expect(field(page, `${raised.name} 奖金`)).toHaveValue('500.00');
  expect(await graveViolations(page)).toEqual([]);
  await finish(address);
  await slipOf(raised.name);
  await expect(line(page, '加班费')).toContainText('1,600.00');

  // The second has a joiner, whom the checks find before anything is calculated.
  await signIn(page, 'hr');
  const joiner = await callAs(page, 'POST', '/staff/create', {
    ...{ name: '示例新人', loginName: 'joiner', hireDate: `${second}-01`, workplace: '上海' },
    ...{ entityId: raised.options.entityId, bankAccount: '6200000000000005' },
  });
  await signIn(page, 'payroll');
  address = await begin(second);
  await expect(check(page, '没有约定工资')).toContainText('示例新人');
  expect(await graveViolations(page)).toEqual([]);
  await check(page, '没有薪资方案').getByRole('link', { name: '示例新人' }).click();
  await button(page, '分配方案').click();
  await save(page);
  await setWage(joiner, second, '10000');
  expect(await finish(address)).toContainEqual(expect.stringMatching(/示例新人.*8152\.50/));

  // The third has a leaver, and a raise that was agreed too late for the second.
  await signIn(page, 'hr');
  await callAs(page, 'POST', '/staff/leave', { id: leaver.id, leaveDate: endsOfMonth(third)[1] });
  await signIn(page, 'payroll');
  await setWage(raised, second, '19000');
  address = await begin(third);
  await expect(check(page, '本月离职')).toContainText(leaver.name);
  await expect(check(page, '上月工资按现在的记录会有差额')).toContainText(
    `${raised.name}+1,600.00`,
  );
  await button(page, '计入更正').click();
  await expect(button(page, '计入更正')).toBeHidden();
  await finish(address);
  await tab(page, '部门成本').click();
  await expect(page.getByRole('figure')).toContainText('华东区');
  const [titles, ...register] = (await readSheet(await saved(page, '工资表'))) as any[][];
  const registered = (title: string) =>
    register.find((cells) => cells[1] === raised.name)![titles!.indexOf(title)];
  expect([registered('基本工资'), registered('往月更正')]).toEqual([19000, 1600]);

  // Its owner reads the slip on a phone.
  await page.setViewportSize({ width: 390, height: 800 });
  await signIn(page, 'yin.jiangnan');
  await open(page, 'pay/slips');
  const cards = page.getByRole('list', { name: '我的工资条' }).getByRole('listitem');
  await expect(cards).toHaveCount(3);
  await cards.first().click();
  await line(page, '往月更正').locator('summary').click();
  await expect(dialog(page).getByText(`${second} 工资更正`)).toBeVisible();
  await line(page, '个人所得税').locator('summary').click();
  await expect(dialog(page).getByText('累计应纳税所得额')).toBeVisible();
  expect([await sidewaysScroll(page), await graveViolations(page)]).toEqual([0, []]);
  expect(textOf(readFileSync(await saved(page, '下载 PDF')))).toMatch(/基本工资\s+19,000.00/);

  await signIn(page, 'admin');
  await open(page, address);
  await expect(page.getByRole('heading', { name: '没有权限' })).toBeVisible();
});
