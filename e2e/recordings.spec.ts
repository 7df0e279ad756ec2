import { readFile, writeFile } from 'node:fs/promises';
import { chimes } from '@/hrmserver/features/recordings/chimes';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, field, open, unique } from './screens';

const SAMPLES = 'hrmserver/features/recordings/testing/audio';

test('a recording is uploaded, played from its notes, made private and deleted', async ({
  page,
  browser,
  baseURL,
}, testInfo) => {
  const theme = `评审会${unique()}`;
  const long = testInfo.outputPath(`${theme}.wav`);
  await writeFile(long, chimes(2 * 3600));
  await signIn(page, 'staff');
  await open(page, 'metRecord');
  await button(page, '上传录音').click();
  const dialog = page.getByRole('dialog');
  const [audioInput, filesInput] = [0, 1].map((at) => dialog.locator('input[type=file]').nth(at));
  await button(page, '保存').click();
  await expect(dialog.getByText('不能为空')).toBeVisible();
  await audioInput!.setInputFiles({
    name: '假的.mp3',
    mimeType: 'audio/mpeg',
    buffer: Buffer.from('text'),
  });
  await expect(page.getByText(/假的\.mp3: 文件已损坏/)).toBeVisible();

  // Format 0x31 is GSM, as a dictaphone writes it.
  await audioInput!.setInputFiles({
    name: '录音笔.wav',
    mimeType: 'audio/wav',
    buffer: chimes(2).fill(0x31, 20, 21),
  });
  await expect(dialog.getByText('浏览器无法播放这段音频')).toBeVisible();
  await dialog.getByRole('button', { name: /(移除|删除).*录音笔/ }).click();

  await page.route('**/recordFileUpLoad', () => undefined);
  await audioInput!.setInputFiles(`${SAMPLES}/tone.mp3`);
  await button(page, '取消上传 tone.mp3').click();
  await page.unroute('**/recordFileUpLoad');
  await audioInput!.setInputFiles(long);
  await expect(field(page, '主题名称')).toHaveValue(theme, { timeout: 30_000 });
  await audioInput!.setInputFiles(`${SAMPLES}/tone.mp3`);
  await expect(page.getByText('只能上传一个音频')).toBeVisible();
  await field(page, '主题名称').clear();
  await field(page, '标签').fill(`标${theme}`);
  await expect(dialog.getByText('不能为空')).toBeVisible();
  await page.keyboard.press('Enter');
  await field(page, '主题名称').fill(theme);
  await field(page, '会议内容').fill('1:55:00 结论');
  await filesInput!.setInputFiles({
    name: '纪要.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('要点'),
  });
  await expect(dialog.getByRole('link', { name: '纪要.txt' })).toBeVisible();
  expect(await graveViolations(page)).toEqual([]);
  await button(page, '保存').click();

  // Until it closes, the dialog has a chip of the same name.
  await expect(dialog).toBeHidden();
  await button(page, `标${theme}`).click();
  const card = page.getByRole('list', { name: '会议录音' }).getByRole('listitem');
  await expect(card).toHaveCount(1);
  await card.getByRole('button', { name: '详情' }).click();
  const farIn = page.waitForRequest(
    (request) => Number(/bytes=(\d+)/.exec(request.headers().range ?? '')?.[1]) > 50e6,
  );
  await button(page, '跳到 1:55:00').click();
  expect((await (await farIn).response())!.status()).toBe(206);
  await dialog.getByRole('combobox', { name: '播放速度' }).click();
  await page.getByRole('option', { name: '2×' }).click();
  await expect(dialog.getByRole('timer')).toHaveText(/^1:55:0[2-9] \/ 2:00:00/);
  const address = page.url();
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('link', { name: '纪要.txt' }).click(),
  ]);
  expect([saved.suggestedFilename(), await readFile(await saved.path(), 'utf8')]).toEqual([
    '纪要.txt',
    '要点',
  ]);
  const src = (await dialog.getByRole('link', { name: '下载音频' }).getAttribute('href'))!;

  await button(page, '关闭').last().click();
  await button(page, '重置').click();
  await expect(button(page, `暂停 ${theme}`)).toBeVisible();
  await button(page, '播放 研发周会').click();
  await expect(page.getByRole('button', { name: /^暂停/ })).toHaveAccessibleName('暂停 研发周会');
  await open(page, `meeting/record?keyword=${theme}`);
  await expect(card.getByRole('timer')).toHaveText(/^1:55:/);
  await expect(card.getByRole('combobox')).toHaveText('2×');

  const colleague = await browser.newPage({ baseURL, locale: 'zh-CN' });
  await signIn(colleague, 'manager');
  await open(colleague, `meeting/record?keyword=${theme}`);
  await expect(button(colleague, '详情')).toBeVisible();
  await expect(button(colleague, '修改')).toHaveCount(0);
  await button(page, '修改').click();
  await page.getByRole('combobox', { name: '是否公开' }).click();
  await page.getByRole('option', { name: '不公开' }).click();
  await button(page, '保存').click();
  await expect(card).toContainText('仅自己可见');
  await open(colleague, address);
  await expect(colleague.getByRole('dialog')).toContainText('该录音未公开');
  await expect(colleague.getByText(theme)).toHaveCount(0);
  expect((await colleague.request.get(src)).status()).toBe(403);
  await colleague.close();

  await button(page, '删除').click();
  await button(page, '取消').click();
  await expect(page.getByText('已取消删除')).toBeVisible();
  await button(page, '删除').click();
  await dialog.getByRole('button', { name: '删除' }).click();
  await expect(page.getByText('没有符合条件的结果')).toBeVisible();
  expect((await page.request.get(src)).status()).toBe(404);
});

test('each compressed format plays, and one window silences another', async ({
  page,
  context,
  demo,
}) => {
  await signIn(page, 'recruiter');
  const recordTag = unique();
  const types = ['mp3', 'mp4', 'm4a', 'aac'];
  for (const type of types) {
    const file = {
      name: `a.${type}`,
      mimeType: 'audio/mpeg',
      buffer: await readFile(`${SAMPLES}/tone.${type}`),
    };
    const reply = await page.request.post('hrmserver/recordFiles/recordFileUpLoad', {
      multipart: { file },
      headers: { origin: demo.origin },
    });
    const recordSrc = (await reply.json()).data.mp3Storage.url;
    await callAs(page, 'POST', '/recordFiles/create', {
      originalFileName: type,
      recordSrc,
      recordTag,
      ifOpen: '0',
    });
  }
  const other = await context.newPage();
  await open(other, 'meeting/record');
  await button(other, '播放 全员大会').click();
  await expect(button(other, '暂停 全员大会')).toBeVisible();

  await open(page, `meeting/record?recordTag=${recordTag}`);
  for (const type of types) {
    await button(page, `播放 ${type}`).click();
    await expect(
      page.getByRole('listitem').filter({ hasText: type }).getByRole('timer'),
    ).toHaveText(/^0:0[1-3] \/ 0:0/);
  }
  await expect(button(other, '播放 全员大会')).toBeVisible();
});
