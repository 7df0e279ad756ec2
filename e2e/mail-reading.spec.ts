import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import iconv from 'iconv-lite';
import MailComposer from 'nodemailer/lib/mail-composer';
import { sampleChart, samplePdf } from '@/hrmserver/demo/sample-files';
import { callAs, test as demoTest, expect, signIn } from './fixtures';
import { addInbox, type Inbox } from './inboxes';
import { button, field, mailText, menuOf, open, row } from './screens';

const test = demoTest.extend<{ inbox: Inbox }>({
  async inbox({ page }, provide) {
    const inbox = await addInbox(page, {
      products: [{ prodCode: 'HA 2041', subject: '补充医疗' }],
    });
    await provide(inbox);
    await signIn(page, 'admin');
    await inbox.remove();
  },
});

const letter = (subject: string, more: object = {}) =>
  new MailComposer({ from: '张三 <zhangsan@mail.example>', subject, html: '<p>你好</p>', ...more })
    .compile()
    .build();

/** Numbered from the top of the inbox. */
const letters = (count: number) =>
  Promise.all(
    Array.from({ length: count }, (_, at) =>
      letter(`第 ${at + 1} 封`, { date: new Date(Date.UTC(2025, 0, 28 - at)) }),
    ),
  );

const sheet = (page: Page, name: string) => page.getByRole('dialog', { name, exact: true });

test('the badge follows the unread mail, wherever it is read', async ({ page, inbox }) => {
  const [first] = await inbox.add(...(await letters(3)));
  await inbox.open();
  const entry = menuOf(page).locator(`a[href$="${inbox.tableName}"]`);
  await expect(entry).toHaveAccessibleDescription('3');
  await callAs(page, 'POST', '/moduleTab/emailInfoDetail', {
    id: first,
    tableName: inbox.tableName,
  });
  await expect(entry).toHaveAccessibleDescription('2');

  for (const round of [1, 2]) {
    await row(page, '第 2 封').click();
    await expect(entry, `round ${round}`).toHaveAccessibleDescription('1');
    await button(page, '标为未读').click();
    await expect(entry).toHaveAccessibleDescription('2');
  }
  await page.getByRole('checkbox', { name: '选择本页全部' }).check();
  await button(page, '标为已读').click();
  await expect(entry).toHaveAccessibleDescription('');
});

test('j and k walk the inbox across its pages, r replies, and typing does neither', async ({
  page,
  inbox,
}) => {
  const ids = await inbox.add(...(await letters(11)));
  await inbox.open('?limit=10');
  await row(page, '第 1 封').waitFor();
  for (const key of 'jjjk') await page.keyboard.press(key);
  await page.keyboard.press('Enter');
  await expect(sheet(page, '第 2 封')).toBeVisible();
  await mailText(page).click();
  await page.keyboard.press('j');
  await expect(sheet(page, '第 3 封')).toBeVisible();
  await page.keyboard.press('k');
  await expect(sheet(page, '第 2 封')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.getByRole('searchbox').pressSequentially('jkr');
  await expect(page).toHaveURL(/fullSearch=jkr$/);

  await inbox.open(`?limit=10&id=${ids[9]}`);
  await expect(mailText(page)).toContainText('你好');
  await page.keyboard.press('j');
  await expect(sheet(page, '第 11 封')).toBeVisible();
  await expect(page).toHaveURL(/page=2/);
  await expect(button(page, '下一封 (J)')).toBeDisabled();
  await expect(button(page, '回复')).toBeVisible();
  await page.keyboard.press('r');
  await expect(page).toHaveURL(new RegExp(`/write\\?id=${ids[10]}&tableName=\\w+&type=reply$`));
});

test('j skips nothing in a list of the unread, which each opened message leaves', async ({
  page,
  inbox,
}) => {
  await inbox.add(...(await letters(4)));
  await inbox.open('?isRead=0');
  await row(page, '第 2 封').click();
  await expect(page.getByText('找到 3 封')).toBeAttached();
  await page.keyboard.press('j');
  await expect(sheet(page, '第 3 封')).toBeVisible();
});

test('time sorts both ways, and the filters take a product code and composed keywords', async ({
  page,
  inbox,
}) => {
  await inbox.add(...(await letters(2)), await letter('续保', { html: '保单 HA2041' }));
  await inbox.open();
  await page.getByRole('grid').getByRole('columnheader', { name: '发送时间' }).click();
  await expect(row(page, '张三')).toHaveText([/第 2 封/, /第 1 封/, /续保/]);

  await button(page, '筛选').click();
  const keywords = field(page, '主题关键词');
  await keywords.fill('续保');
  for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
    await keywords.dispatchEvent('keydown', { key: 'Enter', ...composing });
    await expect(keywords).toHaveValue('续保');
  }
  await keywords.press('Enter');
  await keywords.press('Enter');
  await expect(page).toHaveURL((url) => url.searchParams.getAll('subjectList').join() === '续保');
  await button(page, '清除筛选').click();

  await expect(page.locator('datalist option')).toHaveAttribute('value', 'HA 2041');
  await page.getByLabel('产品代码').fill('HA 2041');
  await expect(row(page, '张三')).toHaveText([/续保/]);
});

test('on a phone, the first administrator deletes several messages and restores one', async ({
  page,
  inbox,
}) => {
  await inbox.add(...(await letters(3)));
  await page.setViewportSize({ width: 390, height: 800 });
  await inbox.open();
  const cards = page.getByRole('listitem').filter({ hasText: '张三' }).filter({ visible: true });
  await cards.nth(0).getByRole('checkbox').check();
  await cards.nth(1).getByRole('checkbox').check();
  await button(page, '删除').click();
  await sheet(page, '确认删除选中的 2 封邮件？').getByRole('button', { name: '删除' }).click();
  await expect(page.getByText('操作成功')).toBeVisible();
  await expect(cards).toHaveText([/第 3 封/]);

  await page.getByRole('link', { name: '已删除' }).click();
  await cards.filter({ hasText: '第 2 封' }).getByRole('button', { name: '恢复' }).click();
  await expect(cards).toHaveText([/第 1 封/]);
  await page.getByRole('link', { name: '返回收件箱' }).click();
  await expect(cards).toHaveText([/第 2 封/, /第 3 封/]);
});

test('a conversation shows who answered, and only a sender may open the answers', async ({
  page,
}) => {
  await signIn(page, 'hr');
  await open(page, 'receive/personnel?fullSearch=2041');
  await expect(
    row(page, '续保提醒')
      .last()
      .getByRole('img', { name: /已回复/ }),
  ).toBeVisible();
  await row(page, '免赔额不变').click();
  const thread = page.getByRole('navigation', { name: '往来邮件（5）' }).getByRole('button');
  await thread.nth(1).click();
  await expect(mailText(page)).toContainText('请按 58 人重新报价');
  await thread.nth(2).click();
  await expect(mailText(page)).toContainText('报价单见附件');
  await expect(page.getByRole('dialog')).toContainText('已回复');
  await expect(button(page, '删除')).toHaveCount(0);
  await expect(button(page, '全部回复')).toHaveCount(0);
  await thread.last().click();
  await button(page, '全部回复').click();
  await expect(page).toHaveURL(/type=replyAll$/);

  await signIn(page, 'manager');
  await open(page, 'receive/jobs');
  await row(page, '赵六').click();
  await expect(page.getByRole('button', { name: /内容仅对可发信的同事可见/ })).toBeDisabled();
  await expect(button(page, '回复')).toHaveCount(0);
});

test('a message gives its address, its .eml, its inline picture and previews of its files', async ({
  page,
  inbox,
}) => {
  const attachments = [
    { filename: '图.png', cid: 'chart', content: sampleChart([50]) },
    { filename: '简历.pdf', content: samplePdf('张三的简历', '五年经验') },
    { filename: '名单.csv', content: iconv.encode('姓名,王堃', 'gbk') },
    { filename: '照片.png', content: sampleChart([10, 20]) },
    { filename: '网页.html', content: '<script>document.title = "run"</script>' },
    { filename: '损坏.pdf', content: 'not a PDF' },
    { filename: '资料.zip', content: 'PK' },
  ];
  const raw = await letter('应聘', { html: '<img src="cid:chart">', attachments });
  await inbox.open(`?id=${await inbox.add(raw)}`);
  await expect(mailText(page).getByRole('img')).toHaveJSProperty('naturalWidth', 56);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, '复制地址').click();
  await expect(page.getByText('地址已复制到剪贴板')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('zhangsan@mail.example');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button(page, '下载为 .eml').click(),
  ]);
  expect(saved.suggestedFilename()).toBe('应聘.eml');
  expect((await readFile(await saved.path())).equals(raw)).toBe(true);

  await expect(button(page, '预览 资料.zip')).toHaveCount(0);
  await button(page, '预览 简历.pdf').click();
  const shown = page.getByRole('document', { name: /\.\w+$/ });
  await expect(shown.locator('canvas')).toContainText('张三的简历');
  const address = await page.getByRole('link', { name: '在新窗口打开' }).getAttribute('href');
  await button(page, '下一个').click();
  await expect(shown).toHaveText('姓名,王堃');
  await button(page, '下一个').click();
  await expect(shown.getByRole('img')).toHaveJSProperty('naturalWidth', 112);
  await button(page, '下一个').click();
  await expect(shown).toContainText('<script>');
  await button(page, '下一个').click();
  await expect(shown).toContainText('文件已损坏');
  await page.keyboard.press('Escape');
  await expect(sheet(page, '应聘')).toBeVisible();

  await page.goto(address!);
  await expect(shown.locator('canvas')).toContainText('五年经验');
  await signIn(page, 'staff');
  await page.reload();
  await expect(shown).toContainText('没有权限查看该文件');
});
