import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { PICTURE } from '@/testing/legacy-server/files';
import { Refusal } from '@/testing/legacy-server/wire';
import {
  choosePage,
  enter,
  excuse,
  lastCall,
  signOnCentrally,
  test,
  textFile,
} from './existing-fixtures';
import { expect } from './fixtures';
import { button, field, mailText, row } from './screens';

const TRACKER = 'http://pictures.test/logo.png';

/** As a server that does no sanitising might give it. */
const UNSANITISED = `
  <style>body, nav { color: rgb(255, 0, 0) }</style>
  <meta http-equiv="refresh" content="0; url=http://pictures.test/refresh">
  <link rel="stylesheet" href="http://pictures.test/sheet.css">
  <script>parent.document.title = 'ran'</script>
  <p>报价见附件</p>
  <img src="${TRACKER}" onerror="parent.document.title = 'ran'">
  <img src="/hrm/web/hrmserver/common/download?fileName=a">
  <a href="javascript:parent.document.title = 'ran'">链接</a>`;

const fileInput = (page: Page) => page.locator('main > :not([data-behind]) input[type=file]');

test('mail is read, answered and forwarded, and the server gets its own addresses back', async ({
  page,
  server,
}) => {
  const { files, mail } = server.data;
  const addressOf = (name: string) => files.all.find((file) => file.name === name)!.url;
  await enter(page, 'emailIndex', 'admin');
  await expect(page).toHaveURL(/\/receive\/email_buy$/);
  await expect(page.getByText('共 2 封，1 封未读')).toBeVisible();
  await expect(button(page, '导入')).toHaveCount(0);

  await row(page, '十二月报价').click();
  await expect(mailText(page).getByAltText('标志')).toHaveJSProperty('naturalWidth', 1);
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: '报价单.txt' }).click(),
  ]);
  expect([saved.suggestedFilename(), await readFile(await saved.path(), 'utf8')]).toEqual([
    '报价单.txt',
    '每箱 12 元',
  ]);

  await button(page, '回复').click();
  await field(page, '邮件正文').fill('收到');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, '插入图片').click(),
  ]);
  await chooser.setFiles({ name: 'seal.png', mimeType: 'image/png', buffer: PICTURE });
  await expect(field(page, '邮件正文').locator('img[src]')).toHaveJSProperty('naturalWidth', 1);
  await fileInput(page).setInputFiles(textFile('订单.txt'));
  await expect(page.getByRole('link', { name: '订单.txt' })).toBeVisible();
  await button(page, '发送').click();
  await expect(page.getByText('发送成功')).toBeVisible();
  const [reply] = mail.sent.rows;
  expect(reply).toMatchObject({
    toPerson: 'sales@vendor.example',
    subject: '回复：十二月报价',
    attachments: addressOf('订单.txt'),
  });
  expect(reply!.content).toContain(`src="${addressOf('logo.png')}"`);
  expect(reply!.content).toContain(`src="${addressOf('seal.png')}"`);

  await page.goto(`receive/email_buy?id=${mail.received.rows[0]!.id}`);
  await button(page, '转发').click();
  await field(page, '收件人').fill('qian@corp.test');
  await button(page, '发送').click();
  await expect(page.getByText('发送成功')).toBeVisible();
  expect(mail.sent.rows[0]).toMatchObject({
    toPerson: 'qian@corp.test',
    attachments: addressOf('报价单.txt'),
  });

  await choosePage(page, '已发送 · 采购邮箱');
  await row(page, '回复：十二月报价').click();
  await expect(mailText(page)).toContainText('收到');
  await expect(page.getByRole('dialog').getByRole('link', { name: '订单.txt' })).toBeVisible();

  await page.goto('send/3/templateSet');
  await field(page, '模板内容').fill('采购部 敬上');
  await button(page, '保存').click();
  await expect(page.getByText('模板已经保存')).toBeVisible();
  expect(mail.templates.rows).toMatchObject([{ tmpContent: '<p>采购部 敬上</p>' }]);

  await page.goto('receive/email_buy?fromUserAddr=bare');
  await expect(page.getByRole('grid').getByRole('row')).toHaveCount(2);
  await row(page, 'bare@vendor.example').getByRole('checkbox').check();
  await button(page, '删除').first().click();
  await page.getByRole('dialog').getByRole('button', { name: '删除' }).click();
  await expect(row(page, 'bare@vendor.example')).toBeHidden();
  expect(mail.received.rows).toHaveLength(1);
});

test('unsanitised mail runs nothing, and loads its pictures only when asked', async ({
  page,
  server,
  faults,
}) => {
  server.data.mail.received.rows[0]!.content = UNSANITISED;
  const fetched: string[] = [];
  await page.route('http://pictures.test/**', (route) => {
    fetched.push(route.request().url());
    return route.fulfill({ contentType: 'image/png', body: PICTURE });
  });
  const frameLoaded = () => page.frames().at(-1)!.waitForLoadState('load');

  await enter(page, 'emailIndex');
  await row(page, '十二月报价').click();
  await expect(mailText(page)).toContainText('报价见附件');
  await frameLoaded();
  expect(fetched).toEqual([]);
  await expect(mailText(page).getByText('链接')).not.toHaveAttribute('href');
  await expect(page.locator('body')).not.toHaveCSS('color', 'rgb(255, 0, 0)');

  await button(page, '显示图片').click();
  await expect.poll(() => fetched).toEqual([TRACKER]);
  await frameLoaded();
  await expect(page).toHaveTitle('HRM Portal');
  excuse(faults, /Content Security Policy|sandboxed/);
});

test("refusals and nginx's own error pages are explained, and nothing typed is lost", async ({
  page,
  server,
  faults,
}) => {
  await enter(page, 'send/3/write');
  await field(page, '收件人').fill('a@vendor.example');
  await field(page, '邮件正文').fill('写了很久');

  server.overrides['POST /storage/mailFile'] = () => new Promise(() => undefined);
  await fileInput(page).setInputFiles(textFile('合同.txt'));
  await expect(button(page, '附件上传中…')).toBeDisabled();
  await button(page, '取消上传 合同.txt').click();
  server.overrides['POST /storage/mailFile'] = () => Promise.reject(new Refusal(1, '磁盘已满'));
  await fileInput(page).setInputFiles(textFile('合同.txt'));
  await expect(page.getByText('合同.txt: 磁盘已满')).toBeVisible();
  await fileInput(page).setInputFiles(textFile('图纸.txt', 'x'.repeat(8_000_000)));
  await expect(page.getByText('系统接口413异常：内容超过了服务器允许的大小')).toBeVisible();
  await expect(page.getByRole('list', { name: '附件' })).toHaveCount(0);

  const failures = [
    [new Refusal(502, '邮件服务器繁忙'), '发送失败: 邮件服务器繁忙'],
    [new Error('The server has died'), '系统接口502异常'],
  ] as const;
  for (const [failure, shown] of failures) {
    server.overrides['POST /sendData/saveSendData'] = () => Promise.reject(failure);
    await button(page, '发送').click();
    await expect(page.getByText(shown).first()).toBeVisible();
  }
  await expect(page.getByText(/nginx|<html/)).toHaveCount(0);

  server.overrides = {};
  await button(page, '发送').click();
  await expect(page.getByText('发送成功')).toBeVisible();
  expect(server.data.mail.sent.rows).toMatchObject([
    { toPerson: 'a@vendor.example', content: '<p>写了很久</p>' },
  ]);
  excuse(faults, /status of (413|502)/);
});

test("external mail goes from another app's dialog, after sign-on in a popup, and from the console", async ({
  page,
  server,
  site,
}) => {
  const { files, externalMail } = server.data;
  await page.goto(site.otherApp);
  const outcome = page.evaluate(() =>
    (window as any).HrmMail.open({
      templateType: 'interview',
      toPerson: 'zhen@candidate.example',
      subject: '面试邀请',
      id: '1864000000000000999',
    }),
  );
  const frame = page.frameLocator('iframe');
  const [popup] = await Promise.all([
    page.waitForEvent('popup'),
    frame.getByRole('button', { name: '登录' }).click(),
  ]);
  await signOnCentrally(popup, 'lin');
  await expect(frame.getByRole('textbox', { name: '邮件正文' })).toHaveText('诚邀您参加面试');
  await frame.getByRole('button', { name: '发送', exact: true }).click();
  await frame.getByRole('button', { name: '确定' }).click();
  expect(await outcome).toEqual({ sent: true });
  expect(lastCall(server, 'GET /email/draft')!.query).toMatchObject({ templateType: 'interview' });
  expect(externalMail.sent.rows).toMatchObject([
    {
      toPerson: 'zhen@candidate.example',
      subject: '面试邀请',
      emailAdress: 'jobs@corp.test',
      interviewinfoId: '1864000000000000999',
      attachments: files.all.find(({ name }) => name === '路线.txt')!.url,
    },
  ]);

  await page.goto('externalMail/write');
  await field(page, '收件人').fill('jia@candidate.example');
  await field(page, '主题').fill('补充材料');
  await field(page, '邮件正文').fill('请带学位证');
  await button(page, '发送').click();
  await button(page, '确定').click();
  await expect(page.getByText('邮件已发送')).toBeVisible();
  await choosePage(page, '外部已发');
  await row(page, '补充材料').click();
  await expect(mailText(page)).toHaveText('请带学位证');
});
