import type { Browser, Page, WebSocketRoute } from '@playwright/test';
import { callAs, expect, makeNotificationsSolid, signIn, test } from './fixtures';
import { button, field, mailboxesOf, menuOf, open, row, unique } from './screens';

const bell = (page: Page) => page.getByRole('banner').getByRole('button', { name: /^消息/ });
const popup = (page: Page, text: string) =>
  page.locator('[role=status], [role=alert]').filter({ hasText: text });

const others: Page[] = [];
test.afterEach(() => Promise.all(others.splice(0).map((page) => page.context().close())));

/** Someone else, in a browser of their own. */
async function other(browser: Browser, loginName: string) {
  const page = await (await browser.newContext()).newPage();
  others.push(page);
  await signIn(page, loginName);
  return page;
}

/** Signs in with nothing unread, and gives the way for HR to send this person a message. */
async function begin(page: Page, browser: Browser, loginName: string) {
  await signIn(page, loginName);
  await callAs(page, 'POST', '/sysMessage/read', { all: true });
  const { id } = await callAs(page, 'GET', '/sysUser');
  const hr = await other(browser, 'hr');
  const send = (content: string, more = {}) =>
    callAs(hr, 'POST', '/sysMessage/send', { userIds: [id], content, ...more });
  return { id, hr, send };
}

/** The page's socket, passed on to the real server, for as long as `isUp`. */
async function tapSocket(page: Page) {
  const tap = {
    isUp: true,
    dials: 0,
    sent: [] as string[],
    current: undefined as WebSocketRoute | undefined,
  };
  await page.routeWebSocket(/message-center/, (socket) => {
    tap.dials += 1;
    tap.current = socket;
    if (!tap.isUp) return socket.close();
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      tap.sent.push(String(text));
      server.send(text);
    });
  });
  return tap;
}

test('HR writes a message, which pops up, is counted, and is read from the bell', async ({
  page,
  browser,
}) => {
  const { hr } = await begin(page, browser, 'yu.songtao');
  await open(page, 'index');
  await expect(bell(page)).toHaveAccessibleName('消息');

  await open(hr, 'system/myMsg');
  await button(hr, '发送消息').click();
  await hr.getByRole('combobox', { name: '接收人' }).fill('喻松涛');
  await hr.getByRole('option', { name: /喻松涛/ }).click();
  await field(hr, '标题').fill('体检提醒');
  await field(hr, '内容').fill('<b>明早</b>请空腹');
  await button(hr, '发送').click();
  await expect(hr.getByText('已发给 1 人')).toBeVisible();

  await expect(popup(page, '体检提醒')).toContainText('<b>明早</b>请空腹');
  await expect(bell(page)).toHaveAccessibleName('消息，1 条未读');
  await makeNotificationsSolid(page);
  await page.getByRole('button', { name: /^账号：/ }).click();
  await page.getByRole('menuitem', { name: '个人中心' }).click({ trial: true });
  await page.keyboard.press('Escape');
  await popup(page, '体检提醒').getByRole('button', { name: '关闭' }).click();
  await bell(page).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /体检提醒/ })
    .click();
  await expect(page).toHaveURL(/\/system\/myMsg\?id=/);
  await expect(page.getByRole('dialog', { name: '体检提醒' })).toContainText('林立春');
  await expect(bell(page)).toHaveAccessibleName('消息');
  await expect(button(page, '发送消息')).toBeHidden();
});

test('each type shows in its own way, and closes by itself', async ({ page, browser, context }) => {
  const { send } = await begin(page, browser, 'bai.qingquan');
  await context.grantPermissions(['notifications']);
  await page.clock.install();
  await page.addInitScript(() => {
    const shown: any[] = ((window as any).desktop = []);
    // Headless Chromium has no desktop to show one on.
    (window as any).Notification = class {
      static permission = 'granted';
      isClosed = false;
      constructor(title: string, { body }: any) {
        shown.push(Object.assign(this, { title, body }));
      }
      close() {
        this.isClosed = true;
      }
    };
  });
  await open(page, 'index');
  await send('没有类型');
  await send('出错了', { type: 'error', title: '警告' });
  await send('在桌面上', { type: 'window', title: '桌面' });

  await expect(page.getByRole('status').filter({ hasText: '没有类型' })).toContainText('系统消息');
  await expect(page.getByRole('alert').filter({ hasText: '出错了' })).toContainText('警告');
  const desktop = () =>
    page.evaluate(() => (window as any).desktop.map(({ body, isClosed }: any) => [body, isClosed]));
  await expect.poll(desktop).toEqual([['在桌面上', false]]);
  await expect(popup(page, '在桌面上')).toBeHidden();

  await page.clock.fastForward(5000);
  expect(await desktop()).toEqual([['在桌面上', true]]);
  await expect(popup(page, '出错了')).toBeVisible();
  await page.clock.fastForward(295_000);
  await expect(popup(page, '出错了')).toBeHidden();
});

test('a message shows once however many windows are open, and once after being away', async ({
  page,
  browser,
  context,
}) => {
  const { send } = await begin(page, browser, 'dou.xingye');
  await send('离线时');
  const windows = [page, await context.newPage(), await context.newPage()];
  await Promise.all(windows.map((one) => open(one, 'index')));
  const shownIn = async (text: string) =>
    (await Promise.all(windows.map((one) => popup(one, text).count()))).reduce((a, b) => a + b);

  await send('在线时');
  await send('最后');
  for (const one of windows) await expect(bell(one)).toHaveAccessibleName('消息，3 条未读');
  await expect.poll(() => shownIn('最后')).toBe(1);
  expect([await shownIn('离线时'), await shownIn('在线时')]).toEqual([1, 1]);
});

test('new mail, its count and a new mailbox appear with no polling', async ({ page, browser }) => {
  const { id, hr } = await begin(page, browser, 'zhang.linfeng');
  const [own] = await mailboxesOf(page);
  await open(page, `receive/${own.tableName}`);
  await expect(page.getByText('共 0 封，0 封未读')).toBeVisible();

  const subject = `实时 ${unique()}`;
  const [{ id: emailId }] = await mailboxesOf(hr);
  await callAs(hr, 'POST', '/sendData/saveSendData', { emailId, toPerson: own.address, subject });
  // Both waits are shorter than the 15 s after which a poll would bring it.
  await expect(row(page, subject)).toBeVisible({ timeout: 5000 });
  await expect(page.getByText('共 1 封，1 封未读')).toBeVisible({ timeout: 5000 });

  await bell(page).click();
  await page.getByRole('dialog').getByRole('button', { name: subject }).click();
  await expect(page.getByRole('dialog', { name: subject })).toBeVisible();
  await expect(bell(page)).toHaveAccessibleName('消息');

  const mailbox = {
    emailName: `新邮箱 ${unique()}`,
    address: `${unique()}@corp.test`,
    readerIds: [id],
  };
  await callAs(await other(browser, 'admin'), 'POST', '/emailInfo/create', mailbox);
  await expect(menuOf(page).getByText(mailbox.emailName)).toBeVisible();
});

test('the channel pings, retries after 30 s or once online, and catches up', async ({
  page,
  browser,
}) => {
  const { send } = await begin(page, browser, 'yun.shuying');
  await page.clock.install();
  const tap = await tapSocket(page);
  await open(page, 'index');
  await send('连上了');
  await expect(popup(page, '连上了')).toBeVisible();
  await expect(bell(page)).toHaveAccessibleName('消息，1 条未读');
  await page.clock.fastForward(50_000);
  await expect.poll(() => tap.sent).toEqual(['{"content":"ping"}']);

  tap.isUp = false;
  await tap.current!.close();
  await send('断线时');
  expect(tap.dials).toBe(1);
  await page.clock.fastForward(30_000);
  await expect.poll(() => tap.dials).toBe(2);

  tap.isUp = true;
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(popup(page, '断线时')).toBeVisible();
  await expect(bell(page)).toHaveAccessibleName('消息，2 条未读');
});

test('disabling an account sends its open console to the sign-in page', async ({
  page,
  browser,
}) => {
  const { id, send } = await begin(page, browser, 'pan.haichao');
  await open(page, 'index');
  await send('还在');
  await expect(popup(page, '还在')).toBeVisible();
  await callAs(await other(browser, 'admin'), 'PUT', '/sysUser/updateStatus', {
    id,
    status: 'disabled',
  });
  await expect(page).toHaveURL(/\/login$/);
});
