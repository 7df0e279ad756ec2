import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { samplePdf } from '@/hrmserver/demo/sample-files';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations, sidewaysScroll } from './inspect';
import { button, field, open, unique } from './screens';

const PDF = samplePdf('采购合同', '甲方：星河示例科技');

const item = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const names = (page: Page) => page.locator('tbody .title');
const trail = (page: Page) => page.getByRole('navigation', { name: '文件夹路径' });
const dialog = (page: Page) => page.getByRole('dialog');
const tray = (page: Page) => page.getByRole('region', { name: '上传列表' });

async function act(page: Page, name: string, command: string) {
  await button(page, `${name} 的更多操作`).click();
  await page.getByRole('menuitem', { name: command }).click();
}

async function upload(page: Page, name: string, content: string | Buffer) {
  await button(page, '上传').click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: '上传文件', exact: true }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

/** As from the desktop: only the browser itself can hand a page a real folder. */
async function dropFromDisk(page: Page, target: Locator, ...files: string[]) {
  const { x, y } = (await target.boundingBox())!;
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await browser.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
  }
}

async function saved(page: Page, start: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

async function openNewFolder(page: Page, loginName: string) {
  const name = `项目 ${unique()}`;
  await signIn(page, loginName);
  await open(page, 'disk/list');
  await button(page, '新建文件夹').click();
  await field(page, '名称').fill(name);
  await page.keyboard.press('Enter');
  await link(page, name).click();
  await expect(page.getByText('这里还没有文件')).toBeVisible();
  return name;
}

test('a folder is dropped in, versioned, moved, zipped, binned and brought back', async ({
  page,
}, testInfo) => {
  const source = testInfo.outputPath('合同资料');
  mkdirSync(join(source, '附件', '空文件夹'), { recursive: true });
  writeFileSync(join(source, '采购合同.pdf'), PDF);
  writeFileSync(join(source, '附件', '清单.txt'), '第一稿');
  writeFileSync(join(source, '.DS_Store'), 'litter');
  const project = await openNewFolder(page, 'staff');

  await dropFromDisk(page, page.getByText('这里还没有文件'), source);
  await expect(tray(page)).toContainText('已上传 3 项');
  await link(page, '合同资料').click();
  await expect(names(page)).toHaveText(['附件', '采购合同.pdf']);
  await page.goBack();
  await expect(names(page)).toHaveText(['合同资料']);

  await test.step('a name that is taken asks first, and the old version can be had again', async () => {
    await upload(page, '纪要.txt', '第一稿');
    await expect(item(page, '纪要.txt')).toBeVisible();
    await upload(page, '纪要.txt', '第二稿');
    await button(page, '存为新版本').click();
    await expect(item(page, '纪要.txt')).toContainText('v2');
    await upload(page, '纪要.txt', '另一份');
    await button(page, '保留两者').click();
    await expect(item(page, '纪要 (2).txt')).toBeVisible();
    await act(page, '纪要.txt', '历史版本');
    await button(page, '还原第 1 版').click();
    await expect(dialog(page).getByRole('listitem').first()).toContainText('第 3 版');
    await dialog(page).getByRole('button', { name: '关闭' }).click();
    await link(page, '纪要.txt').click();
    await page.reload();
    await expect(page.getByRole('document', { name: '纪要.txt' })).toHaveText('第一稿');
    await page.keyboard.press('Escape');
  });

  await test.step('an upload is cancelled, and tried again', async () => {
    await page.route('**/disk/upload', () => undefined, { times: 1 });
    await upload(page, '慢.txt', '慢');
    await button(page, '取消上传 慢.txt').click();
    await expect(tray(page)).toContainText('已取消');
    await expect(item(page, '慢.txt')).toHaveCount(0);
    await button(page, '重试 慢.txt').click();
    await expect(item(page, '慢.txt')).toBeVisible();
  });

  await test.step('two are dragged together; one is renamed and moved on a phone', async () => {
    await page.getByRole('checkbox', { name: '选择 纪要.txt' }).check();
    await page.getByRole('checkbox', { name: '选择 慢.txt' }).check();
    expect(await graveViolations(page)).toEqual([]);
    await item(page, '慢.txt').dragTo(item(page, '合同资料'));
    await expect(names(page)).toHaveText(['合同资料', '纪要 (2).txt']);

    await page.setViewportSize({ width: 390, height: 800 });
    await tray(page).getByRole('button', { name: '关闭' }).click();
    await page.getByRole('checkbox', { name: '选择 纪要 (2).txt' }).check();
    await page.keyboard.press('F2');
    await expect(field(page, '名称')).toBeFocused();
    await page.keyboard.insertText('备忘');
    await page.keyboard.press('Enter');
    await act(page, '备忘.txt', '移动到');
    await expect(button(page, '移到这里')).toBeDisabled();
    await dialog(page).getByRole('button', { name: '合同资料' }).click();
    await dialog(page).getByRole('button', { name: '附件' }).click();
    await button(page, '移到这里').click();
    await expect(names(page)).toHaveText(['合同资料']);
    expect(await sidewaysScroll(page)).toBe(0);
    await page.setViewportSize({ width: 1440, height: 900 });
  });

  const zip = await saved(page, () => act(page, '合同资料', '下载'));
  expect(zip.name).toBe('合同资料.zip');
  const unpacked = unzipSync(zip.bytes);
  expect(Object.keys(unpacked).sort()).toEqual(
    [
      '',
      '慢.txt',
      '纪要.txt',
      '采购合同.pdf',
      '附件/',
      '附件/备忘.txt',
      '附件/清单.txt',
      '附件/空文件夹/',
    ]
      .map((path) => `合同资料/${path}`)
      .sort(),
  );
  expect(Buffer.from(unpacked['合同资料/采购合同.pdf']!)).toEqual(PDF);

  await act(page, '合同资料', '删除');
  await expect(page.getByText('这里还没有文件')).toBeVisible();
  await link(page, '回收站').click();
  await item(page, '合同资料').filter({ hasText: project }).click();
  await button(page, '还原').click();
  await expect(page.getByText(`已将“合同资料”还原到“${project}”`)).toBeVisible();
  await page.getByRole('searchbox', { name: '搜索网盘' }).fill('备忘');
  await link(page, '附件').last().click();
  await expect(trail(page)).toHaveText(`我的文件${project}合同资料附件`);
});

test('a colleague gets just what is shared, and a stranger just what a link covers', async ({
  page,
  browser,
  baseURL,
}) => {
  const visit = async () => (await browser.newContext({ baseURL, locale: 'zh-CN' })).newPage();
  const [colleague, stranger] = [await visit(), await visit()];
  const project = await openNewFolder(page, 'recruiter');
  const contract = `采购合同 ${unique()}.pdf`;
  await upload(page, contract, PDF);
  await upload(page, '页面.html', '<script>document.title = "ran"</script>');
  await expect(names(page)).toHaveText([contract, '页面.html']);
  const id = new URL(page.url()).searchParams.get('folder');
  const [pdf, html] = (await callAs(page, 'GET', `/disk/folder?id=${id}`)).list;
  const addresses = [`hrmserver/storage/disk/${pdf.id}`, pdf.url, `hrmserver/disk/zip?ids=${id}`];
  const statuses = (who: Page) =>
    Promise.all(addresses.map(async (address) => (await who.request.get(address)).status()));
  const found = async () =>
    (await callAs(colleague, 'GET', `/disk/search?keyword=${encodeURIComponent(contract)}`)).total;

  await test.step('an uploaded page is saved, never shown', async () => {
    const opened = await saved(page, () => page.evaluate((url) => location.assign(url), html.url));
    expect(opened.name).toBe('页面.html');
    await expect(page).not.toHaveTitle('ran');
  });

  await signIn(colleague, 'manager');
  await open(colleague, `disk/list?folder=${id}`);
  await expect(colleague.getByText('没有权限查看该文件或文件夹')).toBeVisible();
  expect([await statuses(colleague), await statuses(stranger), await found()]).toEqual([
    [403, 403, 403],
    [401, 401, 401],
    0,
  ]);

  await test.step('shared for viewing, it is announced and previewed but not downloaded', async () => {
    await button(page, '共享此文件夹').click();
    await page.getByRole('combobox', { name: '添加同事' }).fill('周远山');
    await page.getByRole('option', { name: /周远山/ }).click();
    await page.getByRole('combobox', { name: '权限', exact: true }).click();
    await page.getByRole('option', { name: '可查看' }).click();
    await button(page, '共享').click();
    await expect(colleague.getByText(`苏谷雨 与你共享了“${project}”`)).toBeVisible();
    await link(colleague, '与我共享').click();
    await link(colleague, project).click();
    await link(colleague, contract).click();
    await expect(dialog(colleague).locator('canvas')).toBeVisible();
    await expect(link(colleague, '下载')).toHaveCount(0);
    expect([await statuses(colleague), await found()]).toEqual([[200, 403, 403], 1]);
  });

  await test.step('given the right, they download it from the global search', async () => {
    await page.getByRole('combobox', { name: '周远山 的权限' }).click();
    await page.getByRole('option', { name: '可下载' }).click();
    await expect(page.getByRole('combobox', { name: '周远山 的权限' })).toHaveText('可下载');
    await open(colleague, 'index');
    await colleague.keyboard.press('Control+k');
    await colleague.keyboard.insertText(contract);
    await colleague.getByRole('option', { name: contract }).first().click();
    expect(await saved(colleague, () => link(colleague, '下载').click())).toEqual({
      name: contract,
      bytes: PDF,
    });
    await button(page, '移除 周远山').click();
    await expect.poll(() => statuses(colleague)).toEqual([403, 403, 403]);
  });

  await test.step('a link works without an account, until it is revoked', async () => {
    await button(page, '创建链接').click();
    await stranger.goto(await field(page, '链接地址').inputValue());
    await button(stranger, contract).click();
    await expect(stranger.locator('canvas')).toBeVisible();
    expect(await graveViolations(stranger)).toEqual([]);
    expect(await graveViolations(page)).toEqual([]);
    expect(await saved(stranger, () => link(stranger, '下载').click())).toEqual({
      name: contract,
      bytes: PDF,
    });
    expect(await statuses(stranger)).toEqual([401, 401, 401]);
    await button(page, '撤销链接').click();
    await expect(field(page, '链接地址')).toHaveCount(0);
    await stranger.reload();
    await expect(stranger.getByText('链接已过期、已被撤销，或文件已被删除')).toBeVisible();
  });
  await Promise.all([colleague.context().close(), stranger.context().close()]);
});
