import { startService, type Service } from '@/testing/service';
import { sendJson, startStandInServer, type StandInServer } from '@/testing/stand-in-server';
import { browserTest, expect } from './fixtures';
import { button, field, mailText, menuOf, row, submitSignIn } from './screens';

const PICTURE = 'http://pictures.test/logo.png';

/** As a server that does no sanitising might give it. */
const UNSANITISED = `
  <style>body, nav { color: rgb(255, 0, 0) }</style>
  <meta http-equiv="refresh" content="0; url=http://pictures.test/refresh">
  <link rel="stylesheet" href="http://pictures.test/sheet.css">
  <script>parent.document.title = 'ran'</script>
  <p>报价见附件</p>
  <img src="${PICTURE}" onerror="parent.document.title = 'ran'">
  <img src="/hrm/web/hrmserver/common/download?fileName=a">
  <a href="javascript:parent.document.title = 'ran'">链接</a>`;

const MAIL = {
  id: '90071992547409930',
  fromUserName: '供应商',
  fromUserAddr: 'sales@vendor.example',
  subject: '十二月报价',
  sendTime: '2026-12-01 09:30:00',
  isRead: '0',
  ccPerson: null,
  attachment: 'http://files.test/a/%E6%8A%A5%E4%BB%B7.pdf',
  content: UNSANITISED,
};
const SENT = {
  id: 4,
  toPerson: MAIL.fromUserAddr,
  subject: '回复：十二月报价',
  content: '<p>收到</p>',
};

/** Only the calls that such a server has, with its own habits: nulls, and numbers as text. */
const REPLIES: Record<string, unknown> = {
  '/sysUser': {
    id: '7',
    loginName: 'lin',
    name: '林小测',
    roleList: ['common'],
    permissions: null,
  },
  '/sysMenu/getRouters': [
    {
      path: '/pay',
      meta: { title: '薪酬' },
      children: [{ path: 'scheme', meta: { title: '方案' } }],
    },
    {
      path: '/system',
      meta: { title: '系统' },
      children: [{ path: 'user', meta: { title: '用户' } }],
    },
  ],
  '/sysOperLog': null,
  '/emailInfo/userEmailList': [
    { id: 3, emailName: '采购邮箱', tableName: 'buy', authorSendData: 1 },
  ],
  '/moduleTab/emailUnRead': '1',
  '/moduleTab/emailDataList': { list: [MAIL], total: '1' },
  '/moduleTab/emailInfoDetail': MAIL,
  '/sendInfo/replyAuthor/3': null,
  '/sendInfo/getSender/3': { pid: 3, senderName: '采购部', senderAddr: 'buy@corp.test' },
  '/sendData/reply': {
    ...SENT,
    fromUserAddr: MAIL.fromUserAddr,
    content: '<table><td>原文</table>',
  },
  '/sendTemplate/getTmp/3': null,
  '/sendTopersonHistory/recentContractV2': {
    list: [{ toPersonAddr: 'old@vendor.example' }],
    pages: 1,
  },
  '/sendTopersonHistory/allUserEmail': ['lin@corp.test'],
  '/sysUser/findNoUseEmail': { list: ['gone@corp.test'] },
  '/sendData/getHasSendCount': 1,
  '/sendData/findQueryList': { list: [SENT], total: 1 },
  '/sendData/4': SENT,
};

const test = browserTest.extend<object, { server: StandInServer; portal: Service }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const server = await startStandInServer();
      await provide(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  portal: [
    async ({ server }, provide) => {
      const portal = await startService('start', { env: { HRM_SERVER_URL: server.url } });
      await provide(portal);
      await portal.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  baseURL: ({ portal }, provide) => provide(`${portal.origin}/hrm/web/`),
});

const pathsAsked = (server: StandInServer) =>
  server.requests.map(({ url }) => url!.split('?')[0]!.slice('/hrmserver'.length));

test.beforeEach(async ({ page, server }) => {
  server.reset();
  for (const [path, data] of Object.entries(REPLIES)) {
    server.on(path, (_request, response) => sendJson(response, { errno: 0, data }));
  }
  await page.goto('emailIndex');
  await submitSignIn(page, 'lin', 'any password');
  await expect(page).toHaveURL(/\/receive\/buy$/);
});

test('mail is read and answered on the calls that an existing server has', async ({
  page,
  server,
}) => {
  let outgoing: unknown;
  server.on('/sendData/saveSendData', async (request, response) => {
    outgoing = JSON.parse(Buffer.concat(await request.toArray()).toString());
    sendJson(response, { errno: 0 });
  });

  await expect(menuOf(page).getByRole('link')).toHaveText([
    '首页',
    '采购邮箱1',
    '写信',
    '草稿箱',
    '已发送',
  ]);
  await expect(page.getByText('共 1 封，1 封未读')).toBeVisible();
  await expect(button(page, '导入')).toHaveCount(0);

  await row(page, '十二月报价').click();
  await expect(page.getByRole('link', { name: '报价.pdf' })).toHaveAttribute(
    'href',
    MAIL.attachment,
  );
  await button(page, '回复').click();
  await field(page, '邮件正文').fill('收到');
  await button(page, '发送').click();
  await expect(page.getByText('发送成功')).toBeVisible();
  expect(outgoing).toMatchObject({
    emailId: '3',
    toPerson: MAIL.fromUserAddr,
    content: '<p>收到</p><table><td>原文</table>',
    replyToId: MAIL.id,
  });

  await menuOf(page).getByRole('link', { name: '已发送' }).click();
  await row(page, SENT.subject).click();
  await expect(mailText(page)).toHaveText('收到');

  await page.getByRole('button', { name: /^账号：/ }).click();
  await expect(page.getByRole('menuitem')).toHaveText(['布局设置', '全屏', '退出登录']);
  const known = [...Object.keys(REPLIES), '/sysUser/login', '/sendData/saveSendData'];
  expect(pathsAsked(server).filter((path) => !known.includes(path))).toEqual([]);
});

test('unsanitised mail runs nothing, and loads its pictures only when asked', async ({
  page,
  server,
}) => {
  const fetched: string[] = [];
  await page.route('http://pictures.test/**', (route) => {
    fetched.push(route.request().url());
    return route.fulfill({ status: 404 });
  });
  const frameLoaded = () => page.frames().at(-1)!.waitForLoadState('load');

  await row(page, '十二月报价').click();
  await expect(mailText(page)).toContainText('报价见附件');
  await frameLoaded();
  expect(fetched).toEqual([]);
  await expect(mailText(page).getByText('链接')).not.toHaveAttribute('href');
  await expect(menuOf(page)).not.toHaveCSS('color', 'rgb(255, 0, 0)');

  await button(page, '显示图片').click();
  await expect.poll(() => fetched).toEqual([PICTURE]);
  await frameLoaded();
  expect(pathsAsked(server)).not.toContain('/common/download');
  await expect(page).toHaveTitle('HRM Portal');
});

test('a refused send shows the cause and keeps what was written', async ({ page, server }) => {
  server.on('/sendData/saveSendData', (_request, response) =>
    sendJson(response, { errno: 502, errmsg: '邮件服务器繁忙' }),
  );
  await menuOf(page).getByRole('link', { name: '写信' }).click();
  await field(page, '收件人').fill('a@vendor.example');
  await field(page, '邮件正文').fill('写了很久');
  await button(page, '发送').click();
  await expect(page.getByText('发送失败: 邮件服务器繁忙')).toBeVisible();
  await expect(field(page, '邮件正文')).toHaveText('写了很久');
  await expect(button(page, 'a@vendor.example')).toBeVisible();
});

test('an upload holds up the send until it is cancelled, and a refused one leaves the list', async ({
  page,
  server,
}) => {
  const file = { name: '合同.pdf', mimeType: 'application/pdf', buffer: Buffer.alloc(1000) };
  const input = page.locator('main > :not([inert]) input[type=file]');
  await menuOf(page).getByRole('link', { name: '写信' }).click();

  server.on('/storage/mailFile', () => undefined);
  await input.setInputFiles(file);
  await expect(button(page, '附件上传中…')).toBeDisabled();
  await button(page, '取消上传 合同.pdf').click();
  await expect(button(page, '发送')).toBeEnabled();

  server.on('/storage/mailFile', (_request, response) =>
    sendJson(response, { errno: 1, errmsg: '磁盘已满' }),
  );
  await input.setInputFiles(file);
  await expect(page.getByText('合同.pdf: 磁盘已满')).toBeVisible();
  await expect(page.getByRole('list', { name: '附件' })).toHaveCount(0);
});

test('a menu that cannot be loaded logs the user out', async ({ page, server }) => {
  server.on('/sysMenu/getRouters', (_request, response) => sendJson(response, { errno: 502 }));
  await page.goto('index');
  await expect(page).toHaveURL(/\/login$/);
  expect((await page.context().cookies()).map(({ name }) => name)).not.toContain('HRM-TOKEN');
});

test('a greeting is listed and changed on the calls and fields that an existing server has', async ({
  page,
  server,
}) => {
  const wish = {
    id: 5,
    type: '2',
    msgType: '1',
    title: '中秋',
    content: '月圆',
    excuteTime: '09:00',
    groupToken: 'k1',
    userId: 7,
  };
  const menu = [{ path: '/welfare', children: [{ path: 'wish', meta: { title: '祝福' } }] }];
  const replies = {
    '/sysUser': { ...(REPLIES['/sysUser'] as object), permissions: ['welfare:wish:edit'] },
    '/sysMenu/getRouters': menu,
    '/welfareWish/list': { list: [wish, { ...wish, id: 6, title: '元旦', userId: 1 }], total: 2 },
    '/welfareWish/5': wish,
    '/welfareWish/groupList': {
      list: [
        { groupName: '一群', wxToken: 'k1' },
        { groupName: '二群', wxToken: 'k2' },
      ],
    },
  };
  for (const [path, data] of Object.entries(replies)) {
    server.on(path, (_request, response) => sendJson(response, { errno: 0, data }));
  }
  let saved: unknown;
  server.on('/welfareWish', async (request, response) => {
    saved = JSON.parse(Buffer.concat(await request.toArray()).toString());
    sendJson(response, { errno: 0 });
  });

  await page.goto('welfare/wish');
  await expect(row(page, '元旦')).toBeVisible();
  await expect(row(page, '元旦').getByRole('button')).toHaveCount(0);
  await expect(button(page, '新增')).toBeHidden();
  await row(page, '中秋').getByRole('button', { name: '修改' }).click();
  await page.getByRole('combobox', { name: '通知群' }).click();
  await page.getByRole('option', { name: '二群' }).click();
  await page.getByRole('radio', { name: '00:00' }).check();
  await button(page, '保存并关闭').click();
  await expect(page.getByText('修改成功')).toBeVisible();
  expect(saved).toEqual({
    id: '5',
    type: 2,
    msgType: 1,
    title: '中秋',
    abstractText: '',
    content: '月圆',
    excuteTime: '00:00',
    excuteTimeType: 2,
    groupToken: 'k1,k2',
    storageList: [],
    updateFileFlag: false,
  });
  expect(server.requests.map(({ url }) => url)).toContain(
    '/hrmserver/welfareWish/list?page=1&limit=10&type=2&sort=create_date&order=desc',
  );
  expect(new Set(pathsAsked(server).filter((path) => /welfare/i.test(path)))).toEqual(
    new Set(['/welfareWish', '/welfareWish/list', '/welfareWish/5', '/welfareWish/groupList']),
  );
});
