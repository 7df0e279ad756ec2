import sharp from 'sharp';
import { GOODS_PATH, ORDERS_PATH } from '@/lib/contract/second-hand';
import { act, closeNoticesAsTheyCome, timeline } from './approving';
import { expect, signIn, test } from './fixtures';
import { button, field, open, row, unique } from './screens';

test.beforeEach(({ page }) => closeNoticesAsTheyCome(page));

test('an item with a photo is offered, applied for, returned, approved, paid and handed over', async ({
  page,
}) => {
  const name = `旧电脑${unique()}`;
  const [card, dialog] = [page.getByRole('article', { name }), page.getByRole('dialog')];
  const as = async (loginName: string, where: string) => {
    await signIn(page, loginName);
    await open(page, where.replace(/^\//, ''));
  };
  const buffer = await sharp({ create: { width: 64, height: 48, channels: 3, background: '#468' } })
    .png()
    .toBuffer();

  await as('admin', GOODS_PATH);
  await button(page, '发布物品').click();
  await field(page, '物品').fill(name);
  await field(page, '价格（元）').fill('1,200.5');
  await dialog.getByLabel('交付前须清除数据').check();
  const uploaded = page.waitForResponse(/\/file\/upload/);
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: '正面.png', mimeType: 'image/png', buffer });
  await uploaded;
  await expect(dialog.getByRole('progressbar')).toHaveCount(0);
  await button(page, '保存').click();
  await expect(card).toContainText('¥1,200.50');

  await as('staff', 'approve/start');
  await page.getByRole('main').getByRole('link', { name: '二手物品' }).click();
  await expect(card.getByRole('img')).toHaveJSProperty('naturalWidth', 64);
  await card.getByRole('button', { name: '申购' }).click();
  await button(page, '提交').click();
  await expect(timeline(page)).toBeVisible();
  const address = `approve/center?id=${new URL(page.url()).searchParams.get('id')}`;

  await as('mu.hanmei', address);
  await act(page, '退回', '请写明取件时间');
  await as('staff', address);
  await button(page, '修改并重新提交').click();
  await field(page, '备注').fill('周五来取');
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('重新提交');
  await as('mu.hanmei', address);
  await act(page, '同意', '可以');

  await as('finance', ORDERS_PATH);
  await row(page, name).getByRole('button', { name: '确认收款' }).click();
  await field(page, '收款方式或单号').fill('转账');
  await dialog.getByRole('button', { name: '确认收款' }).click();
  await expect(row(page, name)).toContainText('待领取');

  await as('admin', ORDERS_PATH);
  await row(page, name).getByRole('button', { name: '确认交付' }).click();
  await dialog.getByLabel('已清除其中的数据').check();
  await dialog.getByRole('button', { name: '确认交付' }).click();
  await expect(row(page, name)).toContainText('已交付');

  await as('staff', ORDERS_PATH);
  await expect(row(page, name)).toContainText('已交付');
});
