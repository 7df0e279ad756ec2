import type { Page } from '@playwright/test';
import { sampleChart } from '@/hrmserver/demo/sample-files';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { button, field, open, unique } from './screens';

async function answer(page: Page, text: string, outcome: string) {
  await field(page, '答复或备注').fill(text);
  await page.getByRole('combobox', { name: '处理结果' }).click();
  await page.getByRole('option', { name: outcome }).click();
  await button(page, '提交').click();
  await expect(page.getByRole('list', { name: '回复' })).toContainText(text);
}

test('an anonymous suggestion is made on a phone, answered, published and followed by its code', async ({
  page,
}) => {
  const name = `食堂${unique()}`;
  await signIn(page, 'hr');
  await open(page, 'welfare/suggestionBox');
  await button(page, '新增意见箱').click();
  await field(page, '名称').fill(name);
  await page.getByRole('combobox', { name: '处理人' }).fill('许白露');
  await page.getByRole('option', { name: /许白露/ }).click();
  await button(page, '保存').click();
  const box = (await page.getByRole('link', { name }).getAttribute('href'))!;

  await signIn(page, 'staff');
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page, box);
  await expect(page.getByRole('tab')).toHaveText(['公开建议', '我的署名建议']);
  await button(page, '提建议').click();
  await field(page, '标题').fill('少放盐');
  await field(page, '内容').fill('<b>汤太咸</b>');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: '草稿.txt', mimeType: 'text/plain', buffer: Buffer.from('小雪') });
  const draft = (await page.getByRole('link', { name: '草稿.txt' }).getAttribute('href'))!;
  await page.getByRole('button', { name: /(移除|删除).*草稿/ }).click();
  await page.getByRole('checkbox', { name: '匿名' }).check();
  await page.getByRole('checkbox', { name: '公开给同事' }).check();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: '小雪拍的.png', mimeType: 'image/png', buffer: sampleChart([50]) });
  await expect(page.getByRole('link', { name: '小雪拍的.png' })).toBeVisible();
  await button(page, '提交').click();
  const receipt = (await page.getByRole('code').textContent())!;
  await button(page, '我已保存').click();
  expect((await page.request.get(draft)).status()).toBe(403);
  expect(await sidewaysScroll(page)).toBe(0);

  await page.setViewportSize({ width: 1440, height: 900 });
  await signIn(page, 'payroll');
  await open(page, 'welfare/suggestionBox');
  await page.getByRole('link', { name }).click();
  await page.getByRole('link', { name: '少放盐' }).click();
  const sheet = page.getByRole('dialog', { name: '少放盐' });
  await expect(sheet).toContainText('<b>汤太咸</b>');
  await expect(sheet).not.toContainText('小雪');
  const address = page.url();
  await answer(page, '先问问厨师', '内部备注');
  await answer(page, '下周起减盐', '已采纳');
  expect(await graveViolations(page)).toEqual([]);

  for (const outsider of ['admin', 'hr']) {
    await signIn(page, outsider);
    await open(page, address);
    await expect(page.getByRole('dialog')).toContainText('没有权限');
  }
  await signIn(page, 'payroll');
  await open(page, address);
  await button(page, '同意公开').click();
  await expect(button(page, '同意公开')).toHaveCount(0);
  await signIn(page, 'manager');
  await open(page, box);
  await button(page, '支持（0 票）').click();
  await expect(button(page, '支持（1 票）')).toHaveAttribute('aria-pressed', 'true');

  await signIn(page, 'staff');
  await open(page, box);
  await button(page, '凭回执码查询').click();
  await field(page, '回执码').fill(receipt.toLowerCase());
  await button(page, '查询').click();
  await field(page, '补充内容').fill('谢谢');
  await button(page, '提交').click();
  await expect(sheet.getByRole('list', { name: '回复' }).getByRole('listitem')).toHaveText([
    /下周起减盐/,
    /^作者.*谢谢/,
  ]);
  await button(page, '预览 1.png').click();
  await expect(page.getByRole('img', { name: '1.png' })).toHaveJSProperty('naturalWidth', 56);
  expect(page.url()).not.toContain(receipt);

  await signIn(page, 'admin');
  expect(await callAs(page, 'GET', '/sysOperLog/page?keyword=suggestionBox')).toMatchObject({
    total: 0,
  });
});
