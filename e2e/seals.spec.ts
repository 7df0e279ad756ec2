import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { samplePages } from '@/hrmserver/demo/sample-files';
import { sampleSeal } from '@/hrmserver/demo/sample-seal';
import { hasParts } from '@/testing/parts';
import { certificateFor, inkOn, signaturesOf } from '@/testing/poppler';
import { act, choose, closeNoticesAsTheyCome, select, timeline } from './approving';
import { expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { button, field, open, row, unique } from './screens';

const USES = 'approve/liucheng/stampOnlineAudit';

async function as(page: Page, loginName: string, address: string) {
  await signIn(page, loginName);
  await open(page, address);
}

const attach = (page: Page, name: string, buffer: Buffer) =>
  page
    .locator('input[type=file]')
    .last()
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer });

test('a seal is registered, dragged onto a PDF, approved as it was placed, stamped, signed and checked', async ({
  page,
}) => {
  test.skip(!hasParts('poppler'), 'Poppler is not installed');
  test.slow();
  await closeNoticesAsTheyCome(page);
  const [seal, template, title] = [`合同章${unique()}`, `骑缝${unique()}`, `采购合同${unique()}`];
  const sheet = (number: number) =>
    page.getByRole('group', { name: new RegExp(`^第 ${number} 页`) });
  const dialog = page.getByRole('dialog');

  await test.step('the register', async () => {
    await as(page, 'wu.qingsong', 'approve/liucheng/stampManage');
    await button(page, '登记印章').click();
    await field(page, '名称').fill(seal);
    await choose(page, select(page, '保管人'), '伍青松', true);
    await attach(page, '空白.png', Buffer.from('not a picture'));
    await button(page, '保存').click();
    await expect(dialog).toContainText('文件格式不正确');
    await attach(page, '印文.png', await sampleSeal('示例科技', '合同专用章'));
    await button(page, '保存').click();
    await expect(row(page, seal).locator('img')).toHaveJSProperty('naturalWidth', 140);

    await button(page, '签名证书').click();
    await attach(page, '公司.p12', certificateFor('示例科技', 'secret'));
    await page.getByLabel('证书密码').fill('secret');
    await button(page, '保存').click();
    await expect(dialog).toHaveCount(0);

    await open(page, 'approve/template/stampTemplateManage');
    await button(page, '新增模板').click();
    await field(page, '名称').fill(template);
    await button(page, '在末页盖章').click();
    await page.getByRole('checkbox', { name: '骑缝章' }).check();
    expect(await graveViolations(page)).toEqual([]);
    await button(page, '保存').click();
    await expect(row(page, template)).toContainText('末页 · 骑缝章');
  });

  await as(page, 'staff', 'stampOnline');
  await choose(page, select(page, '印章'), seal);
  await attach(page, '坏的.pdf', Buffer.from('%PDF-1.4 and no more'));
  await expect(page.getByRole('alert').filter({ hasText: '已损坏' })).toBeVisible();
  await attach(page, '合同.pdf', samplePages(['采购合同'], ['签署页']));
  await field(page, '文件名称').fill(title);
  await expect(sheet(1).locator('canvas')).toContainText('采购合同');
  await choose(page, select(page, '套用模板'), template);
  const { width, height } = (await sheet(1).boundingBox())!;
  await page
    .getByRole('img', { name: seal })
    .dragTo(sheet(1), { targetPosition: { x: width * 0.3, y: height * 0.2 } });
  await expect(page.getByRole('button', { name: /^第 \d 页的印章/ })).toHaveCount(2);
  expect(await graveViolations(page)).toEqual([]);
  await button(page, '提交').click();
  await expect(timeline(page)).toBeVisible();
  const address = `${USES}/${/\d+$/.exec(page.url())![0]}`;

  await as(page, 'manager', address);
  await act(page, '退回', '首页的章请往右挪');
  await as(page, 'staff', address);
  await button(page, '修改并重新提交').click();
  const placed = page.getByRole('button', { name: /^第 1 页的印章/ });
  await placed.hover();
  const box = (await placed.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2 + width * 0.2, box.y + box.height / 2, { steps: 3 });
  await page.mouse.up();
  await placed.press('Shift+ArrowDown');
  await button(page, '提交').click();
  await expect(timeline(page)).toContainText('重新提交');

  await page.setViewportSize({ width: 390, height: 800 });
  await as(page, 'manager', address);
  const shown = (await sheet(1).getByRole('img', { name: '印章', exact: true }).boundingBox())!;
  const paper = (await sheet(1).boundingBox())!;
  const seen = {
    left: ((shown.x - paper.x) / paper.width) * 210,
    top: ((shown.y - paper.y) / paper.height) * 297,
  };
  expect(await sidewaysScroll(page)).toBe(0);
  await act(page, '同意', '位置对了');

  await page.setViewportSize({ width: 1440, height: 900 });
  await as(page, 'wu.qingsong', USES);
  await row(page, title).getByRole('gridcell').first().click();
  await button(page, '盖章').click();
  await dialog.getByRole('button', { name: '盖章' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: '合同-已盖章.pdf' }).click();
  const pdf = await readFile(await (await download).path());
  const ink = inkOn(pdf, 1)!;
  const gaps = [
    ink.left - seen.left,
    ink.top - seen.top,
    ink.left - (105 - 21),
    ink.top - (59.4 + 10 - 21),
    ink.right - 210,
  ];
  expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1.5);
  expect(inkOn(pdf, 2)!.left).toBeCloseTo(0.7 * 210 - 21, 0);
  expect(signaturesOf(pdf)).toContain('Signature is Valid');

  await as(page, 'recruiter', USES);
  await button(page, '验证文件').click();
  await expect(dialog).toBeVisible();
  await attach(page, '收到的.pdf', pdf);
  await expect(dialog.getByRole('alert')).toContainText('此后没有改动');
});
