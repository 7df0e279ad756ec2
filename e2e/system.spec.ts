import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import iconv from 'iconv-lite';
import { NOTICE_2026 } from '@/hrmserver/features/calendar/testing/notice';
import { callAs, expect, signIn, test } from './fixtures';
import { button, field, mailText, open, row, unique } from './screens';

const dialog = (page: Page) => page.getByRole('dialog');

async function save(page: Page, name = '保存') {
  await dialog(page).getByRole('button', { name, exact: true }).click();
  await expect(dialog(page)).toBeHidden();
}

async function choose(page: Page, label: string, option: string) {
  await page.getByRole('combobox', { name: label, exact: true }).last().click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

async function remove(page: Page, text: string) {
  await row(page, text).getByRole('button', { name: '删除' }).click();
  await save(page, '删除');
  await expect(row(page, text)).toHaveCount(0);
}

test.beforeEach(({ page }) => signIn(page, 'admin'));

test('an entry added to a dictionary can be chosen in a staff record', async ({ page }) => {
  const label = `返聘${unique()}`;
  await open(page, 'system/dict?keyword=用工');
  await row(page, '用工类型').click();
  await button(page, '新增').click();
  await field(page, '标签').fill(label);
  await field(page, '键值').fill('regular');
  await choose(page, '颜色', '橙色');
  await button(page, '保存').click();
  await expect(dialog(page)).toContainText('已有记录使用该值');
  await field(page, '键值').fill(unique());
  await save(page);
  await expect(row(page, '正式').getByRole('button', { name: '删除' })).toHaveCount(0);
  const entries = page.url();

  await open(page, 'organization/staff');
  await button(page, '新增员工').click();
  await choose(page, '用工类型', label);
  await open(page, entries);
  await remove(page, label);
});

test('an encrypted value is masked until it is asked for', async ({ page }) => {
  const key = `key.${unique()}`;
  await open(page, 'system/config');
  await button(page, '新增').click();
  await field(page, '名称').fill('短信密钥');
  await dialog(page).getByRole('textbox', { name: '键名' }).fill(key);
  await field(page, '键值').fill('s3cret');
  await page.getByLabel('加密保存').check();
  await save(page);
  await expect(row(page, key)).toContainText('******');
  await row(page, key).getByRole('button', { name: '查看' }).click();
  await expect(dialog(page)).toContainText('s3cret');
  await page.keyboard.press('Escape');

  await row(page, 'contract.number').getByRole('button', { name: '修改' }).click();
  await field(page, '键值').fill('HT-2027-0100');
  await save(page);
  await button(page, '刷新缓存').click();
  await expect(page.getByText('缓存已刷新')).toBeVisible();
  await expect(row(page, 'contract.number')).toContainText('HT-2027-0100');
});

test('a system, a slide and a notice reach the home page', async ({ page, demo }) => {
  test.slow();
  const name = `示例${unique()}`;
  const target = `${demo.origin}/hrm/web/api/health`;
  await open(page, 'system/systems');
  await button(page, '新增').click();
  await field(page, '名称').fill(name);
  await field(page, '地址').fill(target);
  await save(page);

  await open(page, 'system/slides');
  await button(page, '新增').click();
  await field(page, '标题').fill(name);
  await dialog(page)
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await expect(page.getByText('上传成功')).toBeVisible();
  await save(page);
  const [workbook] = await Promise.all([
    page.waitForEvent('download'),
    button(page, '导出').click(),
  ]);
  expect(workbook.suggestedFilename()).toMatch(/^轮播消息.*\.xlsx$/);

  await open(page, 'system/notice');
  await button(page, '新增').click();
  await field(page, '标题').fill(name);
  await field(page, '正文').fill('周五提前下班');
  await save(page);

  await signIn(page, 'staff');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, 'index');
  const slideshow = page.getByRole('region', { name: '轮播消息' });
  await expect(slideshow.getByRole('heading')).toHaveText(name);
  await expect(slideshow.locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  await slideshow.getByRole('button', { name: '全员大会' }).click();
  await expect(slideshow.getByRole('heading')).toHaveText('全员大会');
  await Promise.all([page.waitForEvent('popup'), page.getByRole('link', { name }).click()]);
  await page.getByRole('banner').getByText(name).click();
  await expect(mailText(page)).toHaveText('周五提前下班');

  await signIn(page, 'admin');
  await expect
    .poll(async () =>
      JSON.stringify(await callAs(page, 'GET', '/tpMenu/sys-tp-menu-user-new/page')),
    )
    .toContain(name);
  for (const screen of ['systems', 'slides', 'notice']) {
    await open(page, `system/${screen}`);
    await remove(page, name);
  }
});

test('HR changes a day, imports a notice saved as GBK, and is warned of a missing year', async ({
  page,
}) => {
  await signIn(page, 'hr');
  await open(page, 'organization/calendar?year=2026');
  const march = page.getByRole('group', { name: '三月' });
  await button(page, '2026-03-09').click();
  await choose(page, '这一天', '休息日');
  await save(page);
  await expect(march).toContainText('21 个工作日');
  await page.getByLabel('开始日期').fill('2026-03-01');
  await page.getByLabel('结束日期').fill('2026-03-31');
  const counted = page.getByRole('group', { name: '计算工作日' });
  await expect(counted).toContainText('21 个工作日');

  await button(page, '导入').click();
  await dialog(page)
    .locator('input[type=file]')
    .setInputFiles({
      name: '通知.txt',
      mimeType: 'text/plain',
      buffer: iconv.encode(NOTICE_2026, 'gbk'),
    });
  await expect(field(page, '通知全文')).toHaveValue(/元旦/);
  await button(page, '预览').click();
  await expect(dialog(page)).toContainText('02-15 – 02-23 · 调休上班 02-14, 02-28');
  await save(page, '导入');
  await expect(march).toContainText('22 个工作日');

  await page.getByLabel('结束日期').fill('2099-01-01');
  await expect(counted).toContainText(/还没有 20\d\d 年的放假安排/);
});

test("a table's columns are set, previewed and downloaded", async ({ page }) => {
  await open(page, 'system/codegen');
  await row(page, 'demo_assets').click();
  await field(page, 'price 英文标签').fill('Unit price');
  await page.getByLabel('bought_on 必填').check();
  await button(page, '保存').click();
  await expect(page.getByText('保存成功')).toBeVisible();
  await expect(button(page, '下载')).toBeEnabled();
  await page.getByRole('tab', { name: '代码预览' }).click();
  await expect(page.locator('pre')).toContainText('boughtOn: day,');
  const [zip] = await Promise.all([page.waitForEvent('download'), button(page, '下载').click()]);
  expect((await readFile(await zip.path())).includes('components/demo-assets/screens.ts')).toBe(
    true,
  );
  await page.goto('codegen/edit/abc');
  await expect(page).toHaveURL(/\/404$/);
});

test('an administrator sees the node on the status page, and runs a job', async ({ page }) => {
  await signIn(page, 'admin');
  await open(page, 'system/status');
  await expect(page.getByRole('region', { name: '节点' }).getByRole('row')).toHaveCount(2);
  await button(page, '立即运行 清理旧消息').click();
  await expect(page.getByText('已运行：清理旧消息')).toBeVisible();
  await page.getByRole('region', { name: '发送队列' }).getByRole('link').last().click();
  await expect(page).toHaveURL(/\/system\/outbox\?status=/);
});
