import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, signIn, test } from './fixtures';
import { button, eml, field, mailboxesOf, mailText, open, row, unique } from './screens';

async function openInbox(page: Page, loginName: string) {
  await signIn(page, loginName);
  const mailboxes = await mailboxesOf(page);
  await open(page, `receive/${mailboxes[0].tableName}`);
  return mailboxes[0];
}

const fileInput = (page: Page) => page.locator('main > :not([data-behind]) input[type=file]');

async function unreadCount(page: Page) {
  const summary = await page.getByText(/^共 \d+ 封，/).innerText();
  return Number(/(\d+) 封未读/.exec(summary)![1]);
}

test('a dropped file is imported once, read, and found again by its link', async ({ page }) => {
  await openInbox(page, 'hr');
  const before = await unreadCount(page);
  const subject = `简历 ${unique()}`;
  const file = eml({ subject, html: '<p>见下</p><blockquote>身份证已寄出</blockquote>' });
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], '简历.eml'));
    return transfer;
  }, file.buffer.toString());
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('已导入 1 封邮件')).toBeVisible();
  await expect.poll(() => unreadCount(page)).toBe(before + 1);

  const picture = {
    name: '照片.png',
    mimeType: 'image/png',
    buffer: Buffer.from([137, 80, 78, 71, 0]),
  };
  await fileInput(page).setInputFiles([picture, file]);
  await expect(page.getByText('照片.png 导入失败')).toBeVisible();
  await expect(page.getByText('另有 1 封已存在')).toBeVisible();

  await row(page, subject).click();
  await expect(mailText(page)).toContainText('身份证已寄出');
  const link = page.url();
  await mailText(page).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect.poll(() => unreadCount(page)).toBe(before);
  await expect(row(page, subject).getByRole('img', { name: '未读' })).toHaveCount(0);

  await page.goto(link);
  await expect(page.getByRole('dialog', { name: subject })).toBeVisible();
});

test('a reply reaches a colleague with its attachment and the quoted table intact', async ({
  page,
}) => {
  const colleague = await openInbox(page, 'staff');
  await openInbox(page, 'hr');
  const subject = `报销 ${unique()}`;
  const html = '<table><tr><td bgcolor="#333333" colspan="2">合计</td></tr></table>';
  await fileInput(page).setInputFiles(eml({ from: colleague.address, subject, html }));
  await row(page, subject).click();
  await button(page, '回复').click();

  await expect(field(page, '邮件正文')).toBeFocused();
  await page.keyboard.insertText('好的');
  await expect(mailText(page)).toContainText('合计');
  await fileInput(page).setInputFiles({
    name: 'C++简历.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('内容'),
  });
  await expect(page.getByRole('link', { name: 'C++简历.txt' })).toBeVisible();
  await button(page, '发送').dblclick();
  await expect(page.getByText('发送成功')).toBeVisible();
  await expect(page).toHaveURL(/\/receive\/[^?]+$/);

  const [mailbox] = await mailboxesOf(page);
  await open(page, `send/${mailbox.id}/hasSendEmailTmp`);
  await expect(row(page, subject)).toHaveCount(1);
  await row(page, subject).click();
  await expect(page.getByRole('dialog')).toContainText(`已发送 ${colleague.address}`);
  await button(page, '再次编辑').click();
  await expect(field(page, '邮件正文')).toHaveText(/^好的星河/);
  await expect(mailText(page)).toContainText('合计');

  await openInbox(page, 'staff');
  await row(page, subject).click();
  await expect(mailText(page)).toHaveText(/^\s*好的[^]*合计/);
  await expect(mailText(page).getByRole('cell')).toHaveAttribute('bgcolor', '#333333');
  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'C++简历.txt' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('C++简历.txt');
  expect(await readFile(await download.path(), 'utf8')).toBe('内容');

  await button(page, '转发').click();
  await expect(page.getByRole('link', { name: 'C++简历.txt' })).toBeVisible();
  await field(page, '收件人').fill('friend@outside.example');
  await button(page, '发送').click();
  await expect(page.getByText('发送成功')).toBeVisible();
});

test('recipients are checked, and the Enter of an input method adds none', async ({ page }) => {
  await openInbox(page, 'hr');
  await page.getByRole('main').getByRole('link', { name: '写信' }).click();
  const to = field(page, '收件人');
  await button(page, '发送').click();
  await expect(to).toHaveAccessibleDescription('请添加收件人！');

  await to.fill('zhangsan');
  await to.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await expect(to).toHaveValue('zhangsan');
  await to.press('Enter');
  await expect(to).toHaveAccessibleDescription(/请检查是否有无用邮箱！/);

  await to.press('Backspace');
  await to.fill('a@outside.example；b@outside.example;');
  await expect(page.getByRole('button', { name: /@outside\.example$/ })).toHaveCount(2);
  await field(page, '主题').fill('回车不发送');
  await field(page, '主题').press('Enter');

  await button(page, '重置').click();
  await button(page, '放弃').click();
  await expect(field(page, '主题')).toHaveValue('');
  await expect(page.getByText('发送成功')).toHaveCount(0);
});

test('filters narrow the inbox, and clearing them brings it back', async ({ page }) => {
  await openInbox(page, 'hr');
  const word = unique();
  await fileInput(page).setInputFiles([
    eml({ subject: `合同 ${word}` }),
    eml({ subject: `发票 ${word}` }),
  ]);
  await page.getByRole('searchbox').fill(word);
  await expect(page.getByText('找到 2 封')).toBeVisible();

  await button(page, '筛选').click();
  await field(page, '主题关键词').fill('发票');
  await field(page, '主题关键词').press('Enter');
  await expect(row(page, word)).toHaveText([/发票/]);
  await page.getByLabel('结束日期').fill('2001-01-01');
  await expect(page.getByText('没有符合条件的结果')).toBeVisible();
  await button(page, '清除筛选').last().click();
  await expect(page).toHaveURL(/\/receive\/[^?]+$/);
  await expect(row(page, word)).toHaveCount(2);
});

test("Enter in the editor's link dialog makes the link and sends nothing", async ({ page }) => {
  await openInbox(page, 'hr');
  await page.getByRole('main').getByRole('link', { name: '写信' }).click();
  await button(page, '链接').click();
  await field(page, '链接地址').fill('wiki.example');
  await page.keyboard.press('Enter');
  await expect(field(page, '邮件正文').getByRole('link')).toHaveAttribute(
    'href',
    'https://wiki.example',
  );
  await expect(field(page, '收件人')).toHaveAttribute('aria-invalid', 'false');
});
