import { act, choose, closeNoticesAsTheyCome, select, timeline } from './approving';
import { callAs, expect, signIn, test } from './fixtures';
import { button, field, open, row, unique } from './screens';

test('a purchase is returned, raised, approved, approved again over its cost, ordered and partly received', async ({
  page,
}) => {
  test.slow();
  const title = `会议室设备${unique()}`;
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  const part = (name: string) => main.getByRole('region', { name, exact: true });
  const as = async (loginName: string, where: string) => {
    await signIn(page, loginName);
    await open(page, where);
  };
  const confirm = async (name: string) => {
    await dialog.getByRole('button', { name, exact: true }).click();
    await expect(dialog).toHaveCount(0);
  };

  await closeNoticesAsTheyCome(page);
  await as('staff', 'purchase/insert');
  await field(page, '采购事项').fill(title);
  await choose(page, select(page, '类别'), '办公家具');
  await field(page, '用途').fill('新会议室');
  await field(page, '品名').fill('会议椅');
  await field(page, '数量').fill('4');
  await field(page, '单价').fill('500');
  await button(page, '提交').click();
  await expect(page).toHaveURL(/purchaseAudit/);
  await expect(part('明细')).toContainText('合计 ¥2,000.00');
  const id = new URL(page.url()).pathname.split('/').at(-1);
  const address = `purchaseAudit/${id}`;
  const approveUnseen = async (loginName: string) => {
    await signIn(page, loginName);
    const { taskId } = await callAs(page, 'GET', `/approval/get?id=${id}`);
    await callAs(page, 'POST', '/approval/decide', { taskId, action: 'approve' });
  };

  await as('manager', address);
  await act(page, '退回', '四把不够');
  await as('staff', address);
  await button(page, '修改并重新提交').click();
  await field(page, '数量').fill('20');
  await button(page, '添加报价').click();
  await field(page, '供应商').fill('甲家具');
  await field(page, '报价').fill('10,000');
  await part('比价')
    .locator('input[type=file]')
    .setInputFiles({ name: '甲.txt', mimeType: 'text/plain', buffer: Buffer.from('10000') });
  await expect(part('比价').getByRole('link', { name: '甲.txt' })).toBeVisible();
  await button(page, '提交').click();
  await expect(field(page, '单一来源理由')).toHaveAccessibleDescription(/须有 3 家报价/);
  await field(page, '单一来源理由').fill('须与现有的配套');
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('重新提交');

  await approveUnseen('manager');
  await as('finance', address);
  await act(page, '同意', '有预算');
  await button(page, '登记下单').click();
  await dialog.getByRole('button', { name: /甲家具/ }).click();
  await field(page, '实际金额').fill('11000.01');
  await field(page, '原因').fill('运费上涨');
  await confirm('提请重新审批');

  await as('manager', address);
  await expect(main.getByRole('alert').filter({ hasText: '超出允许范围' })).toContainText(
    '¥11,000.01',
  );
  await act(page, '同意', '可以超支');
  await approveUnseen('tao.zhiqiu');
  await as('finance', address);
  await button(page, '登记下单').click();
  await confirm('登记下单');
  await expect(part('订单')).toContainText('¥11,000.01');

  await as('staff', 'approve/purchase');
  await row(page, title).click();
  await button(page, '登记收货').click();
  await field(page, '会议椅').fill('18');
  await confirm('登记收货');
  await expect(part('明细')).toContainText('18 / 20');
  await button(page, '关闭余量').click();
  await field(page, '原因').fill('停产');
  await field(page, '实际金额').fill('9900');
  await confirm('关闭余量');
  await expect(part('订单')).toContainText('¥9,900.00');
  await expect(main.getByRole('link', { name: '申请报销' })).toHaveAttribute(
    'href',
    /\/reimbursement\/apply\?purchase=\d+$/,
  );
});
