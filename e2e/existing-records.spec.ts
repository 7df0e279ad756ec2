import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { PICTURE, sound } from '@/testing/legacy-server/files';
import { choosePage, enter, lastCall, test, textFile } from './existing-fixtures';
import { expect } from './fixtures';
import { button, field, row } from './screens';

const COVER = { name: 'cover.png', mimeType: 'image/png', buffer: PICTURE };
const dialog = (page: Page) => page.getByRole('dialog');
const act = (page: Page, text: string, name: string) =>
  row(page, text).getByRole('button', { name }).click();

async function save(page: Page, values: Record<string, string>, by = '保存') {
  for (const [name, value] of Object.entries(values)) {
    await dialog(page).getByRole('textbox', { name, exact: true }).fill(value);
  }
  await button(page, by).click();
  await expect(dialog(page)).toBeHidden();
}

async function remove(page: Page, text: string) {
  await act(page, text, '删除');
  await dialog(page).getByRole('button', { name: '删除' }).click();
  await expect(dialog(page)).toBeHidden();
  await expect(row(page, text)).toBeHidden();
}

async function exported(page: Page) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, '导出').click()]);
  return [file.suggestedFilename(), await readFile(await file.path(), 'utf8')];
}

test('greetings, their templates and notice groups are kept', async ({ page, server }) => {
  const { wishes, templates, groups } = server.data.welfare;
  await enter(page, 'welfare/wish');
  await expect(row(page, '中秋节')).toContainText('月圆人圆');
  await expect(row(page, '元旦').getByRole('button')).toHaveCount(0);
  expect(lastCall(server, 'GET /welfareWishMessage/list')!.query).toEqual({
    page: '1',
    limit: '10',
    type: '2',
    sort: 'create_date',
    order: 'desc',
  });

  await act(page, '中秋节', '修改');
  await dialog(page).getByRole('combobox', { name: '通知群' }).click();
  await page.getByRole('option', { name: '工厂群' }).click();
  await page.getByRole('radio', { name: '00:00' }).check();
  await save(page, {}, '保存并关闭');
  expect(wishes.rows[0]).toMatchObject({
    title: '中秋节',
    content: '月圆人圆',
    groupToken: 'k1,k2',
    excuteTime: '00:00',
    excuteTimeType: 2,
  });

  await button(page, '新增').click();
  await page.getByRole('radio', { name: '生日祝福' }).check();
  await page.getByRole('radio', { name: '链接' }).check();
  await dialog(page).locator('input[type=file]').last().setInputFiles(COVER);
  await expect(button(page, '移除 cover.png')).toBeVisible();
  await save(page, { 标题: '生日卡', 摘要: '点开看看', 内容: '生日快乐' }, '保存并关闭');
  expect(wishes.rows[0]).toMatchObject({ type: 1, msgType: 2, content: '<p>生日快乐</p>' });
  expect(wishes.rows[0]!.storageList).toHaveLength(1);
  await remove(page, '生日卡');
  expect(wishes.rows).toHaveLength(2);

  await choosePage(page, '祝福模板');
  await button(page, '新增').click();
  await save(page, { 名称: '简短', 内容: '祝好' });
  await act(page, '简短', '修改');
  await save(page, { 内容: '祝一切都好' });
  expect(templates.rows[0]).toMatchObject({ title: '简短', content: '祝一切都好' });
  await remove(page, '简短');

  await choosePage(page, '通知群');
  await expect(row(page, '总部群').locator('time')).toHaveAttribute('title', '2026-12-01 10:00:00');
  await button(page, '新增').click();
  await page
    .getByLabel('Webhook 地址或令牌')
    .fill('https://robots.invalid/cgi-bin/webhook/send?key=k3');
  await save(page, { 群名称: '仓库群' });
  await act(page, '仓库群', '修改');
  await save(page, { 群名称: '物流群' });
  expect(groups.rows[0]).toMatchObject({ groupName: '物流群', wxToken: 'k3' });
  expect(await exported(page)).toEqual(['通知群.xls', expect.stringContaining('物流群')]);
  await remove(page, '物流群');
});

test('a recording is played from the file host, and another uploaded, changed and deleted', async ({
  page,
  server,
}) => {
  const { files, recordings } = server.data;
  await enter(page, 'metRecord');
  const cards = page.getByRole('list', { name: '会议录音' }).getByRole('listitem');
  await expect(cards.getByRole('button', { name: '修改' })).toHaveCount(0);
  const audio = page.waitForResponse(/budget\.wav/);
  await button(page, '播放 年度预算会').click();
  expect((await audio).status()).toBe(206);
  await expect(cards.getByRole('timer')).toHaveText(/^0?0:0[1-9] \/ 0?0:30/);
  await button(page, '暂停 年度预算会').click();

  await button(page, '上传录音').click();
  const inputs = dialog(page).locator('input[type=file]');
  await inputs.first().setInputFiles({ name: '周会.wav', mimeType: 'audio/wav', buffer: sound(2) });
  await expect(field(page, '主题名称')).toHaveValue('周会');
  await inputs.last().setInputFiles(textFile('纪要.txt'));
  await expect(dialog(page).getByRole('link', { name: '纪要.txt' })).toBeVisible();
  await save(page, { 标签: '例会;研发;' });
  await expect(cards).toHaveCount(2);
  await page.getByRole('combobox', { name: '上传人' }).fill('林');
  await page.getByRole('option', { name: '林小测' }).click();
  await expect(cards).toHaveText([/^周会/]);
  await button(page, '例会').click();
  await expect(cards).toHaveCount(1);
  await button(page, '修改').click();
  await save(page, { 会议内容: '排期已定' });
  await expect(cards).toContainText('排期已定');
  const [recordSrc, extraFile] = files.all.slice(-2).map(({ url }) => url);
  expect(recordings.records.rows[0]).toMatchObject({
    recordSrc,
    extraFile,
    mp3Storage: { url: recordSrc },
    recordTag: '例会,研发',
  });

  await button(page, '删除').click();
  await dialog(page).getByRole('button', { name: '删除' }).click();
  await expect(cards).toHaveCount(0);
  expect(recordings.records.rows).toHaveLength(1);
});

test("dictionaries and configuration are kept under RuoYi's names for their ids", async ({
  page,
  server,
}) => {
  const { entries, configs } = server.data.dictionaries;
  await enter(page, 'system/dict', 'admin');
  await button(page, '新增').click();
  await expect(field(page, '英文标签')).toHaveCount(0);
  await save(page, { 字典类型: 'leave_type', 标签: '病假', 键值: '2' });
  await act(page, '病假', '修改');
  await save(page, { 标签: '带薪病假' });
  expect(entries.rows[0]).toMatchObject({
    dictType: 'leave_type',
    dictLabel: '带薪病假',
    dictValue: '2',
  });
  await remove(page, '带薪病假');
  expect(entries.rows).toHaveLength(3);

  await choosePage(page, '参数设置');
  await button(page, '新增').click();
  await expect(field(page, '键名').last()).toBeVisible();
  await expect(dialog(page).getByRole('checkbox')).toHaveCount(0);
  await save(page, { 名称: '试用期', 键名: 'hr.probation', 键值: '3' });
  await act(page, '试用期', '修改');
  await save(page, { 键值: '6' });
  expect(configs.rows[0]).toMatchObject({ configKey: 'hr.probation', configValue: '6' });
  await remove(page, '试用期');
  await button(page, '刷新缓存').click();
  await expect(page.getByText('缓存已刷新')).toBeVisible();
});

test('systems and slides are kept, and clicks are listed and exported', async ({
  page,
  server,
}) => {
  const { registered, slides, clicks } = server.data.systems;
  await enter(page, 'system/systems', 'admin');
  await expect(row(page, '报修平台')).toContainText('办公');
  await button(page, '新增').click();
  await save(page, { 名称: '门禁', 地址: 'https://door.corp.test' });
  await act(page, '门禁', '修改');
  await save(page, { 说明: '访客登记' });
  await act(page, '门禁', '停用');
  await expect
    .poll(() => registered.rows[0])
    .toMatchObject({ typeId: '1864000000000000081', remark: '访客登记', status: '1' });
  await remove(page, '门禁');

  await choosePage(page, '轮播消息');
  await button(page, '新增').click();
  await dialog(page).locator('input[type=file]').setInputFiles(COVER);
  await expect(button(page, '移除 cover.png')).toBeVisible();
  await save(page, { 标题: '体检' });
  await act(page, '体检', '修改');
  await save(page, { 内容: '本周截止' });
  expect(slides.rows[0]).toMatchObject({
    content: '本周截止',
    imageUrl: server.data.files.all.at(-1)!.url,
  });
  expect(await exported(page)).toEqual(['轮播.xls', expect.stringContaining('体检')]);
  await remove(page, '体检');

  for (let count = 0; count < 20; count += 1) clicks.add({ loginName: 'lin', menuName: '考勤' });
  await choosePage(page, '点击记录');
  await expect(page.getByRole('tab')).toHaveText(['按菜单', '明细']);
  await expect(row(page, '考勤')).toContainText('20');
  await page.getByRole('tab', { name: '明细' }).click();
  await page.getByRole('button', { name: '下一页' }).click();
  await expect(row(page, '凭证查询')).toContainText('2026-12-01 10:00:00');
  expect(await exported(page)).toEqual(['点击记录.xls', expect.stringContaining('凭证查询')]);
  await row(page, '凭证查询').click();
  await expect(dialog(page)).toContainText('用友');
});

test('a mapped permission hides its buttons, and the server refuses the rest', async ({ page }) => {
  await enter(page, 'system/slides');
  await expect(row(page, '年会报名')).toBeVisible();
  await expect(button(page, '新增')).toHaveCount(0);

  await choosePage(page, '参数设置');
  await button(page, '新增').click();
  for (const name of ['名称', '键名', '键值'])
    await dialog(page).getByRole('textbox', { name }).fill('a');
  await button(page, '保存').click();
  await expect(dialog(page)).toContainText('无操作权限');
  await expect(field(page, '键值')).toHaveValue('a');
});
