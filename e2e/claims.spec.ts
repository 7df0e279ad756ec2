import { randomInt } from 'node:crypto';
import type { Page } from '@playwright/test';
import { readSheet } from 'read-excel-file/node';
import { sampleChart, samplePdf } from '@/hrmserver/demo/sample-files';
import { act, choose, closeNoticesAsTheyCome, select, timeline } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { button, field, open, row, unique } from './screens';

const invoiceNumber = () => `26994${randomInt(1e14, 2e14)}`;
const idOf = (page: Page) => /claim\/(\d+)/.exec(page.url())![1];
const dialog = (page: Page, name: string | RegExp) => page.getByRole('dialog', { name });
const press = (page: Page, name: string, title: string | RegExp = name) =>
  dialog(page, title).getByRole('button', { name, exact: true }).click();

async function as(page: Page, loginName: string, address: string) {
  await signIn(page, loginName);
  await open(page, address);
}

async function saved(page: Page, name: string) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return readSheet(await (await download).path());
}

async function batchOf(page: Page, title: string) {
  await open(page, `financeApprove/reimbursement?view=pay&keyword=${title}`);
  await row(page, title).getByRole('checkbox').check();
  await button(page, '生成付款批次').click();
  await press(page, '生成付款批次', /生成付款批次/);
  await expect(dialog(page, /^批次 FK/)).toBeVisible();
}

async function confirmPayment(page: Page) {
  await button(page, '确认已付款').click();
  await press(page, '确认已付款');
  await expect(dialog(page, /^批次 FK/)).toContainText('已完成');
}

test('an advance, then a claim from a phone that is returned, cut, set against it and paid at the second try', async ({
  page,
}) => {
  test.slow();
  await closeNoticesAsTheyCome(page);
  const [loan, trip, ticket] = [`备用金${unique()}`, `出差${unique()}`, invoiceNumber()];
  const line = (place: number) => page.getByRole('group', { name: `第 ${place} 项` });
  const fill = (place: number, name: string, text: string) =>
    line(place).getByRole('textbox', { name, exact: true }).fill(text);
  let address = '';

  await test.step('the advance', async () => {
    await as(page, 'staff', 'reimbursement/advance');
    await field(page, '事由').fill(loan);
    await field(page, '金额').fill('400');
    await button(page, '提交').click();
    await expect(timeline(page)).toBeVisible();
    address = `reimbursement/claim/${idOf(page)}`;
    await as(page, 'manager', address);
    await act(page, '退回', '四百不够');
    await as(page, 'staff', address);
    await button(page, '修改并重新提交').click();
    await field(page, '金额').fill('500');
    await button(page, '提交').click();
    await expect(timeline(page)).toContainText('重新提交');
    for (const approver of ['manager', 'finance']) {
      await as(page, approver, address);
      await act(page, '同意', `${approver} 同意`);
    }
    await batchOf(page, loan);
    await confirmPayment(page);
  });

  await test.step('the claim', async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    await as(page, 'staff', 'reimbursement/apply');
    await field(page, '事由').fill(trip);
    const files = [
      { name: '车票.pdf', mimeType: 'application/pdf', buffer: samplePdf('电子客票', ticket) },
      { name: '酒店.png', mimeType: 'image/png', buffer: sampleChart([40, 80]) },
    ];
    for (const [at, file] of files.entries()) {
      await page.locator('input[type=file]').last().setInputFiles(file);
      await expect(line(at + 1).getByRole('link', { name: file.name })).toBeVisible();
    }
    await fill(1, '金额', '553.50');
    await fill(1, '发票号码', ticket);
    await choose(page, line(2).getByRole('combobox', { name: '类别' }), '住宿');
    await choose(page, select(page, '城市'), '上海');
    await fill(2, '晚数', '2');
    await fill(2, '金额', '1,200');
    await fill(2, '发票号码', ticket);
    await expect(page.getByRole('status').filter({ hasText: '合计' })).toHaveText(
      '合计 ¥1,753.50 · 预计应付 ¥1,253.50',
    );
    await button(page, '提交').click();
    await expect(line(2)).toContainText('这张发票已在本单的另一项中');
    await fill(2, '发票号码', invoiceNumber());
    await fill(2, '说明', '只剩大床房');
    expect(await sidewaysScroll(page)).toBe(0);
    expect(await graveViolations(page)).toEqual([]);
    await button(page, '提交').click();
    await expect(timeline(page)).toBeVisible();
    expect(await sidewaysScroll(page)).toBe(0);
    const id = idOf(page);
    address = `reimbursement/claim/${id}`;

    await as(page, 'manager', `approve/center?id=${id}`);
    await page.getByRole('link', { name: '查看详情和单据' }).click();
    await expect(page.getByRole('link', { name: '酒店.png' })).toBeVisible();
    await act(page, '退回', '请写明起止站');
    await as(page, 'staff', address);
    await button(page, '修改并重新提交').click();
    await fill(1, '说明', '北京至上海');
    await button(page, '提交').click();
    await expect(timeline(page)).toContainText('重新提交');
    await as(page, 'manager', address);
    await act(page, '同意', '属实');
  });

  await test.step("finance's review", async () => {
    await page.setViewportSize({ width: 1440, height: 900 });
    await as(page, 'finance', './');
    const card = page.getByRole('list', { name: '待审核' }).getByRole('button', { name: trip });
    await card.click();
    const beside = page.getByRole('region', { name: '发票和附件' });
    await expect(beside.locator('canvas')).toContainText(ticket);
    await page
      .getByRole('listitem')
      .filter({ hasText: '只剩大床房' })
      .getByRole('button', { name: '核减' })
      .click();
    await expect(beside.getByRole('img', { name: '酒店.png' })).toBeVisible();
    await field(page, '核准金额').fill('1100');
    await field(page, '核减原因').fill('按每晚 550 元');
    expect(await graveViolations(page)).toEqual([]);
    await button(page, '同意').click();
    await press(page, '同意', '按 ¥1,653.50 通过？');
    await expect(card).toHaveCount(0);
  });

  await test.step('the payment', async () => {
    await batchOf(page, trip);
    const [headings, payment] = await saved(page, '银行付款表');
    expect(headings).toContain('收款账号');
    expect(payment).toEqual(
      expect.arrayContaining(['叶小雪', '1153.50', expect.stringMatching(/^\d{16}$/)]),
    );
    await button(page, '记为失败').click();
    await field(page, '原因').fill('银行系统维护');
    await press(page, '记为失败', /^记为失败/);
    await expect(dialog(page, /^批次 FK/)).toContainText('银行系统维护');
    await batchOf(page, trip);
    await confirmPayment(page);

    await open(page, `financeApprove/reimbursement?view=all&keyword=${trip}`);
    await choose(page, select(page, '类别'), '住宿');
    await expect(page).toHaveURL(/categoryId=/);
    expect((await saved(page, '导出')).slice(1)).toEqual([
      expect.arrayContaining(['住宿', '1200.00', '1100.00']),
    ]);
  });

  await as(page, 'staff', address);
  await expect(page.getByRole('list', { name: '费用明细' })).toContainText(
    '核减为 ¥1,100.00：按每晚 550 元',
  );
  await page.evaluate(() => void (window.print = () => undefined));
  await button(page, '打印封面').click();
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('row', { name: /^应付金额/ })).toContainText(
    '人民币壹仟壹佰伍拾叁元伍角',
  );
  expect((await callAs(page, 'GET', `/claim/page?keyword=${loan}`)).list).toMatchObject([
    { outstanding: '0.00' },
  ]);
});

test('finance adds a category with a limit for a city, and a column to the bank sheet', async ({
  page,
}) => {
  const name = `培训${unique()}`;
  await closeNoticesAsTheyCome(page);
  await as(page, 'finance', 'financeApprove/settings');
  await button(page, '新增类别').click();
  await field(page, '类别').fill(name);
  await button(page, '添加标准').click();
  await field(page, '标准（元）').last().fill('800');
  await button(page, '保存').click();
  await expect(field(page, '城市')).toHaveAccessibleDescription('请指定职级或城市');
  await field(page, '城市').fill('杭州');
  expect(await graveViolations(page)).toEqual([]);
  await button(page, '保存').click();
  await expect(row(page, name)).toContainText('杭州 ¥800.00');

  await button(page, '期限和银行付款表').click();
  await button(page, '添加一列').click();
  await field(page, '列标题').last().fill(name);
  await field(page, '文字').last().fill('人民币');
  await page.getByRole('button', { name: /^上移/ }).last().click();
  await button(page, '保存').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const { bankColumns } = await callAs(page, 'GET', '/claimSettings/get');
  expect(bankColumns.at(-2)).toEqual({ heading: name, field: 'fixed', text: '人民币' });
});
