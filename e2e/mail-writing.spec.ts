import type { Locator, Page } from '@playwright/test';
import { callAs, DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import {
  addAccount,
  button,
  field,
  mailboxesOf,
  mailText,
  open,
  row,
  submitSignIn,
  tabsOf,
  unique,
} from './screens';

/** A one-pixel PNG. */
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

async function write(page: Page, loginName = 'hr', part = 'write') {
  await signIn(page, loginName);
  const [mailbox] = await mailboxesOf(page);
  await open(page, `send/${mailbox.id}/${part}`);
  return mailbox;
}

const editor = (page: Page) => field(page, '邮件正文');
const tags = (input: Locator) => input.locator('..').getByRole('button');
const inPage = (page: Page, name: RegExp) => page.getByRole('main').getByRole('link', { name });

/** With `picture`, the clipboard also holds a PNG, as it does after a copy in Excel. */
function paste(target: Locator, kinds: Record<string, string>, picture?: string) {
  return target.evaluate(
    (element, [kinds, picture]) => {
      const clipboardData = new DataTransfer();
      Object.entries(kinds).forEach(([kind, text]) => clipboardData.setData(kind, text));
      const bytes = Uint8Array.from(atob(picture ?? ''), (byte) => byte.charCodeAt(0));
      if (picture) clipboardData.items.add(new File([bytes], 'image.png', { type: 'image/png' }));
      const event = { clipboardData, bubbles: true, cancelable: true };
      element.dispatchEvent(new ClipboardEvent('paste', event));
    },
    [kinds, picture] as const,
  );
}

test('recipients are suggested, pasted, merged for separate sending and parted again', async ({
  page,
}) => {
  await write(page);
  await button(page, '添加抄送').click();
  const [to, cc] = [field(page, '收件人'), field(page, '抄送')];
  for (const input of [to, cc]) {
    await input.fill('PAYR');
    await expect(page.getByRole('option')).toHaveText([/payroll@.*许白露/]);
    await input.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await input.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    await expect(tags(input)).toHaveCount(0);
    await input.press('Enter');
    await expect(tags(input)).toHaveText(['payroll@xinghe.example']);
    await input.press('Backspace');
  }
  await to.fill('xinghe.exam');
  await expect(page.getByRole('option')).toHaveCount(0);
  await to.clear();

  await paste(to, { 'text/plain': '姓名\t邮箱\r\n甲\ta@x.example\r\n乙\tb@x.example\r\n' });
  await cc.fill('c@x.example；d@x.example;');
  await button(page, '分别发送').click();
  const all = field(page, '分别发送');
  await expect(tags(all)).toHaveText([/^a@/, /^b@/, /^c@/, /^d@/]);
  await expect(cc).toBeHidden();
  await all.press('Backspace');
  await button(page, '取消分别发送').click();
  await expect(tags(to)).toHaveText([/^a@/, /^b@/]);
  await expect(tags(cc)).toHaveText([/^c@/]);

  const contacts = page.getByRole('region', { name: '最近联系人' });
  await expect(contacts.getByRole('listitem')).toHaveCount(7);
  await button(page, '下一页').click();
  await expect(contacts).toContainText('2 / ');
  await cc.focus();
  await contacts.getByRole('searchbox').fill('伍青松');
  await contacts.getByRole('button', { name: /伍青松/ }).click();
  await expect(tags(cc)).toHaveText([/^c@/, /^wu\.qingsong@/]);
});

test("a leaver's address is red and stops the mail, until its mark is cleared", async ({
  page,
}) => {
  const email = `${unique()}@x.example`;
  const { id } = await addAccount(page, { email });
  await callAs(page, 'PUT', '/sysUser/updateStatus', { id, status: 'disabled' });
  await write(page);
  await field(page, '收件人').fill(`${email};`);
  await expect(button(page, email)).toHaveCSS('color', 'rgb(191, 42, 42)');
  await button(page, '发送').click();
  await expect(field(page, '收件人')).toHaveAccessibleDescription('请检查是否有无用邮箱！');

  await button(page, '该地址仍可用').click();
  await button(page, '取消标记').click();
  await expect(button(page, '该地址仍可用')).toBeHidden();
  const before = Number(/\d+/.exec(await inPage(page, /^已发送/).innerText()));
  await button(page, '发送').click();
  await expect(inPage(page, /^已发送/)).toHaveText(new RegExp(`\\s${before + 1}$`));
  await expect(page.getByRole('region', { name: '最近联系人' })).toContainText(email);
});

test("Word's lists, Excel's cells and a picture are pasted as what they are, and arrive", async ({
  page,
}) => {
  await write(page, 'staff');
  const uploads: string[] = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/file/upload') && uploads.push(request.url()),
  );
  const item = (level: number, marker: string, text: string) =>
    `<p class=MsoListParagraph style='text-indent:-18pt;mso-list:l0 level${level} lfo1'><![if !supportLists]><span lang=EN-US><span style='mso-list:Ignore'>${marker}<span style='font:7.0pt "Times New Roman"'>&nbsp; </span></span></span><![endif]><span style='font-size:10.5pt;color:black'>${text}<o:p></o:p></span></p>`;
  await editor(page).click();
  await paste(editor(page), {
    'text/html': `${item(1, '1.', '身份证')}\n${item(2, 'l', '正反面')}\n${item(1, '2.', '学历证明')}<p>附图<img src="file:///C:/Temp/clip_image001.png"></p>`,
    'text/rtf': `{\\rtf1{\\pict\\picw1\\pngblip\\bliptag-1{\\*\\blipuid 0a}${Buffer.from(PIXEL, 'base64').toString('hex')}}}`,
  });
  await expect(editor(page).locator('ol > li')).toHaveText(['身份证正反面', '学历证明']);
  await expect(editor(page).locator('ol ul > li')).toHaveText(['正反面']);
  await expect(editor(page).locator('img[src^="data:image/png"]')).toHaveCount(1);

  await page.keyboard.press('Enter');
  const cells = `<style><!-- .xl65 {font-weight:700; background:yellow; mso-pattern:black none;} --></style><table width=144 style="table-layout:fixed;width:0px"><col width=72 span=2><tr><td colspan=2 class=xl65>合计</td></tr><tr><td>一月</td><td align=right>1,200</td></tr></table>`;
  await paste(editor(page), { 'text/html': cells, 'text/plain': '合计' }, PIXEL);
  await editor(page).getByRole('cell', { name: '一月' }).click();
  await button(page, '表格').click();
  await page.getByRole('menuitem', { name: '在下方插入行' }).click();
  await expect(editor(page).getByRole('row')).toHaveCount(3);
  expect(uploads).toEqual([]);

  await editor(page).locator('> p').last().click();
  await paste(editor(page), {}, PIXEL);
  await expect(editor(page).locator('img[src*="/storage/file/"]')).toHaveCount(1);
  const choosing = page.waitForEvent('filechooser');
  await button(page, '插入图片').click();
  await (
    await choosing
  ).setFiles({ name: 'a.svg', mimeType: 'image/svg+xml', buffer: Buffer.from('<svg/>') });
  await expect(page.getByText('文件格式不正确, 请上传jpg/jpeg/png/gif/bmp格式文件!')).toBeVisible();

  const subject = `材料 ${unique()}`;
  await field(page, '收件人').fill('staff@xinghe.example');
  await field(page, '主题').fill(subject);
  await button(page, '发送').click();
  await expect(page.getByText('发送成功')).toBeVisible();
  await open(page, 'emailIndex');
  await row(page, subject).click();
  const total = mailText(page).getByRole('cell', { name: '合计' });
  await expect(total).toHaveCSS('background-color', 'rgb(255, 255, 0)');
  await expect(total).toHaveAttribute('colspan', '2');
  await expect(total.locator('strong')).toBeVisible();
  for (const at of [0, 1]) {
    await expect(mailText(page).locator('img').nth(at)).toHaveJSProperty('naturalWidth', 1);
  }
});

test('a draft survives a reload, a closed tab and an ended session, and goes when it is sent', async ({
  page,
}) => {
  await write(page, 'finance');
  const subject = `草稿 ${unique()}`;
  await field(page, '收件人').fill('a@x.example;');
  await field(page, '主题').fill(subject);
  const file = { name: '附表.txt', mimeType: 'text/plain', buffer: Buffer.from('内容') };
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.getByRole('link', { name: file.name })).toBeVisible();
  await editor(page).fill('第一句');
  await page.reload();
  await expect(editor(page)).toHaveText('第一句');

  await editor(page).fill('第二句');
  await tabsOf(page).getByRole('link', { name: subject }).click({ button: 'middle' });
  await page.getByRole('link', { name: '草稿箱' }).click();
  await inPage(page, new RegExp(subject)).click();
  await expect(editor(page)).toHaveText('第二句');
  await expect(page.getByText('草稿已保存', { exact: true })).toBeVisible();

  await page.context().clearCookies({ name: 'HRM-TOKEN' });
  await editor(page).fill('第三句');
  await expect(page).toHaveURL(/\/login/);
  await submitSignIn(page, 'finance', DEMO_PASSWORD);
  await expect(editor(page)).toHaveText('第三句');
  await expect(page.getByRole('link', { name: file.name })).toBeVisible();

  await button(page, '发送').click();
  await expect(row(page, subject)).toHaveCount(1);
  await inPage(page, /^草稿箱/).click();
  await expect(page.getByText('没有草稿')).toBeVisible();
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('hrm-draft');
});

test('a draft that two windows change is kept in both versions', async ({ page, context }) => {
  const mailbox = await write(page, 'payroll');
  const word = unique();
  const subjects = async () =>
    (await callAs(page, 'GET', `/sendDraft/list?emailId=${mailbox.id}`)).list
      .map(({ subject }: any) => subject)
      .filter((subject: string) => subject.startsWith(word));
  await field(page, '主题').fill(word);
  await expect.poll(subjects).toEqual([word]);
  const other = await context.newPage();
  await other.goto(page.url());
  await field(other, '主题').fill(`${word} 甲`);
  await expect.poll(subjects).toEqual([`${word} 甲`]);
  await field(page, '主题').fill(`${word} 乙`);
  await expect.poll(subjects).toEqual([`${word} 乙`, `${word} 甲`]);
});

test('user 1 alone sets the template, and a reply to all is typed above it', async ({ page }) => {
  await signIn(page, 'admin');
  const mailbox = (await mailboxesOf(page)).find(({ tableName }) => tableName === 'admin');
  await open(page, `send/${mailbox.id}/templateSet`);
  await field(page, '模板内容').fill('信息部 分机 8001');
  await button(page, '保存').click();
  await expect(page.getByText('模板已经保存')).toBeVisible();

  const { id: emailId } = await write(page, 'hr', 'templateSet');
  await expect(page).toHaveURL(/\/401$/);
  const letter = { emailId, subject: unique(), content: '<p>原文</p>' };
  const others = { toPerson: `${mailbox.address};a@x.example`, ccPerson: 'b@x.example' };
  await callAs(page, 'POST', '/sendData/saveSendData', { ...letter, ...others });

  await signIn(page, 'admin');
  const filter = { tableName: 'admin', subjectList: [letter.subject] };
  const [{ id }] = (await callAs(page, 'POST', '/moduleTab/emailDataList', filter)).list;
  await open(page, `send/${mailbox.id}/write?id=${id}&tableName=admin&type=replyAll`);
  await expect(editor(page)).toBeFocused();
  await page.keyboard.insertText('好的');
  await expect(editor(page).locator('p')).toHaveText(['好的', '信息部 分机 8001']);
  await expect(tags(field(page, '收件人'))).toHaveText([/^personnel@/, 'a@x.example']);
  await expect(tags(field(page, '抄送'))).toHaveText(['b@x.example']);
  await expect(mailText(page)).toContainText('原文');
});
