import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { callAs, expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, field, open, row, unique } from './screens';

const PICTURE = {
  name: '封面.png',
  mimeType: 'image/png',
  buffer: readFileSync('docs/images/inbox.png'),
};

const dialog = (page: Page, name: string) => page.getByRole('dialog', { name, exact: true });
const radio = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });

async function choose(page: Page, name: string, option: string) {
  await page.getByRole('dialog').getByRole('combobox', { name }).click();
  await page.getByRole('option', { name: option }).click();
}

test('HR tests a robot, puts its token right, and sends the failed message again', async ({
  page,
}) => {
  const name = `测试群${unique()}`;
  await signIn(page, 'hr');
  await open(page, 'welfare/noticeGroup');
  await button(page, '新增').click();
  await field(page, '群名称').fill(name);
  await choose(page, '平台', '飞书');
  const token = page.getByLabel('Webhook 地址或令牌');
  // The demo's robots refuse a token with this word.
  await token.fill(`https://robots.invalid/open-apis/bot/v2/hook/expired-${unique()}`);
  await page.getByLabel('加签密钥').fill('a-secret');
  await button(page, '保存').click();
  await expect(row(page, name)).toContainText('飞书 已加签');
  await row(page, name).getByRole('button', { name: '发送测试' }).click();
  await expect(page.getByText(/令牌无效.*19001/)).toBeVisible();

  await row(page, name).getByRole('button', { name: '修改' }).click();
  await expect(token).toHaveValue('');
  await token.fill(`good-${unique()}`);
  await button(page, '保存').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const download = page.waitForEvent('download');
  await button(page, '导出').click();
  expect((await download).suggestedFilename()).toMatch(/^通知群.*\.xlsx$/);

  await open(page, `dingMsgRecord?keyword=${name}`);
  await expect(row(page, name)).toContainText('失败');
  await row(page, name).getByRole('button', { name: '重新发送' }).click();
  await expect(row(page, name)).toContainText('已发送');
});

test('HR writes greetings one after another, with variables, a template and pictures', async ({
  page,
}) => {
  const title = `生日${unique()}`;
  await signIn(page, 'hr');
  await open(page, 'welfare/wish');
  await expect(page.getByRole('tab', { selected: true })).toHaveText('节日祝福');
  await button(page, '新增').click();
  await radio(page, '生日祝福').check();
  await button(page, '保存并关闭').click();
  await expect(dialog(page, '新增')).toContainText(/标题不能为空.*内容不能为空/);

  await field(page, '标题').fill(title);
  await field(page, '内容').fill('祝生日快乐，愿新的一岁平安顺遂，万事如意');
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await button(page, '姓名').click();
  const preview = page.getByRole('figure', { name: '预览' });
  await expect(preview).toContainText('祝张三、李四生日快乐');
  await choose(page, '通知群', '研发中心');
  await radio(page, '00:00').check();
  await button(page, '保存并新增下一条').click();
  await expect(page.getByText('新增成功')).toBeVisible();
  await expect(field(page, '标题')).toHaveValue('');
  await expect(radio(page, '00:00')).toBeChecked();

  await radio(page, '链接').check();
  await field(page, '标题').fill(`${title}卡片`);
  await field(page, '摘要').fill('点开看看');
  await button(page, '使用模板').click();
  await page.getByRole('menuitem', { name: '生日 · 简洁' }).click();
  await expect(field(page, '内容')).toHaveText('{{姓名}}，生日快乐！');
  await radio(page, '文本').check();
  await expect(field(page, '内容')).toHaveValue('{{姓名}}，生日快乐！');
  await radio(page, '链接').check();
  await expect(field(page, '内容')).toHaveText('{{姓名}}，生日快乐！');
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/file/upload', (route) => released.then(() => route.continue()));
  await page.locator('input[type=file]').last().setInputFiles(PICTURE);
  await expect(button(page, '正在上传…').and(page.locator(':disabled'))).toHaveCount(2);
  release();
  await expect(preview.locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  expect(await graveViolations(page)).toEqual([]);
  await button(page, '保存并关闭').click();

  const [card, text] = [row(page, `${title}卡片`), row(page, '祝{{姓名}}生日快乐')];
  await expect(text).toContainText('祝{{姓名}}生日快乐，愿新的一岁平安顺…研发中心00:00');
  const edit = button(page, '修改').first();
  await expect(edit).toBeDisabled();
  await card.getByRole('checkbox').check();
  await text.getByRole('checkbox').check();
  await expect(edit).toBeDisabled();
  await text.getByRole('checkbox').uncheck();
  await edit.click();
  await dialog(page, '修改').getByRole('button', { name: '移除 封面.png' }).click();
  await dialog(page, '确定移除 封面.png？').getByRole('button', { name: '确定' }).click();
  await button(page, '保存并关闭').click();
  await expect(page.getByText('修改成功')).toBeVisible();
  const { list } = await callAs(page, 'GET', '/welfareWish/list?type=1');
  expect(list[0]).toMatchObject({ content: '<p>{{userName}}，生日快乐！</p>', storageList: [] });

  for (const one of [card, text]) {
    await one.getByRole('button', { name: '删除' }).click();
    await dialog(page, '确认删除该记录吗？').getByRole('button', { name: '删除' }).click();
    await expect(one).toBeHidden();
  }
});

test("the demo's card has arrived, and opens on a phone that is not signed in", async ({
  page,
  browser,
  demo,
}) => {
  await signIn(page, 'hr');
  await open(page, 'dingMsgRecord?keyword=新婚快乐&service=wecom&status=sent');
  await row(page, '星河全员群').first().click();
  const sent = await page.getByRole('link', { name: '打开消息中的页面' }).getAttribute('href');
  // This demo is a copy of the one that sent it, on another port.
  const address = demo.origin + new URL(sent!).pathname;

  const phone = await browser.newPage({
    viewport: { width: 390, height: 800 },
    javaScriptEnabled: false,
  });
  await phone.goto(address);
  await expect(phone).toHaveTitle('新婚快乐');
  await expect(phone.getByRole('main')).toContainText(/亲爱的\p{Script=Han}+：/u);
  await phone.goto(`${address.slice(0, -8)}00000000`);
  await expect(phone.getByRole('main')).toContainText('这份祝福已过期或不存在');
  await phone.close();
});

test('a recorded birth shows in the calendar until its parent opts out', async ({ page }) => {
  const date = new Date(Date.now() + 20 * 86_400_000).toISOString().slice(0, 10);
  await signIn(page, 'hr');
  await open(page, 'welfare/event');
  await button(page, '登记').click();
  await page.getByRole('combobox', { name: '员工' }).fill('叶小雪');
  await page.getByRole('option', { name: '叶小雪' }).click();
  await radio(page, '生育').check();
  await page.getByRole('dialog').getByLabel('喜事日期').fill(date);
  await button(page, '保存').click();
  await expect(row(page, '叶小雪')).toContainText('待发送');
  await open(page, 'welfare/calendar');
  await page.getByRole('button', { name: '添宝宝 叶小雪' }).click();
  await expect(page.getByRole('figure', { name: '喜得宝宝' })).toContainText(
    '恭喜叶小雪喜添宝宝！',
  );

  await signIn(page, 'staff');
  await open(page, 'organization/staff/info');
  await page.getByLabel('在群里为我送上祝福').click();
  await expect(page.getByLabel('在群里为我送上祝福')).not.toBeChecked();

  await signIn(page, 'hr');
  await open(page, 'welfare/optOut');
  await expect(row(page, '叶小雪')).toBeVisible();
  await open(page, 'welfare/calendar');
  await expect(page.getByRole('list', { name: '祝福日历' }).getByRole('listitem')).toHaveCount(60);
  await expect(page.getByRole('button', { name: '添宝宝 叶小雪' })).toBeHidden();
});
