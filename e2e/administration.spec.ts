import type { Locator, Page } from '@playwright/test';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { callAs, expect, signIn, test } from './fixtures';
import { addAccount, button, field, menuOf, open, row, unfoldMenu, unique } from './screens';

const action = (within: Locator, name: string) => within.getByRole('button', { name, exact: true });

async function pick(page: Page, label: string, text: string) {
  await page.getByRole('dialog').getByRole('combobox', { name: label }).fill(text);
  await expect(page.getByRole('option')).toHaveCount(1);
  await page.getByRole('option', { name: text }).click();
}

test.beforeEach(({ page }) => signIn(page, 'admin'));

test('an account is added, given a link to copy, disabled, and found in the audit log', async ({
  page,
}) => {
  // As on an intranet without HTTPS.
  await page.addInitScript(() => {
    Object.defineProperty(window, 'isSecureContext', { value: false });
    Object.defineProperty(navigator, 'clipboard', { value: undefined });
  });
  const loginName = `new-${unique()}`;
  const { list: departments } = await callAs(page, 'GET', '/sysDept/getDeptList');
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, `system/user?keyword=${loginName}`);
  await expect(menuOf(page).getByRole('link', { name: '账号管理' })).toBeInViewport();
  await button(page, '新增账号').click();
  await field(page, '姓名').fill(`新同事${loginName}`);
  await field(page, '登录名').fill('admin');
  await pick(page, '部门', departments.at(-1).name);
  await button(page, '保存').click();
  await expect(field(page, '登录名')).toHaveAttribute('aria-invalid', 'true');

  await page.keyboard.press('Escape');
  await action(page.getByRole('dialog', { name: '放弃未保存的内容？' }), '取消').click();
  await field(page, '登录名').fill(loginName);
  await button(page, '保存').click();
  await button(page, '生成链接').click();
  const link = await field(page, '密码链接').inputValue();
  expect(link).toContain('token=');
  await button(page, '复制链接').click();
  await expect(page.getByText('链接已复制到剪贴板')).toBeVisible();
  await page.keyboard.press('Escape');

  await expect(row(page, loginName)).toContainText(departments.at(-1).name);
  const grid = page.locator('.MuiDataGrid-virtualScroller');
  await expect.poll(() => grid.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await row(page, loginName).getByRole('checkbox').check();
  await action(page.getByRole('search'), '停用').click();
  await action(page.getByRole('dialog'), '停用').click();
  await expect(action(row(page, loginName), '启用')).toBeVisible();
  await page.getByRole('searchbox').clear();
  await page.getByRole('searchbox').press('ControlOrMeta+v');
  await expect(page.getByRole('searchbox')).toHaveValue(link);

  await open(page, `system/audit?keyword=${loginName}`);
  await expect(row(page, loginName)).toHaveCount(3);
  const downloading = page.waitForEvent('download');
  await button(page, '导出').click();
  expect((await downloading).suggestedFilename()).toMatch(/\.xlsx$/);
});

test("a save over someone else's newer change is refused, and keeps what was typed", async ({
  page,
}) => {
  const account = await addAccount(page);
  await open(page, `system/user?keyword=${account.loginName}`);
  await action(row(page, account.loginName), '修改').click();
  await field(page, '姓名').fill('我改的');
  await callAs(page, 'PUT', '/sysUser/update', { ...account, name: '别人改的', version: 1 });
  await button(page, '保存').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  await expect(field(page, '姓名')).toHaveValue('我改的');
});

test('a mailbox joins the menu of its people, and says so when it cannot send', async ({
  page,
}) => {
  const { name: myName } = await callAs(page, 'GET', '/sysUser');
  const name = `测试邮箱${unique()}`;
  await open(page, 'system/mailbox');
  await button(page, '添加邮箱').click();
  await field(page, '名称').fill(name);
  await field(page, '邮箱地址').fill(`${unique()}@corp.test`);
  await pick(page, '可收发的人', myName);

  const imap = page.getByRole('group', { name: '收信（IMAP）' });
  await page.getByRole('switch', { name: '发信（SMTP）' }).uncheck();
  await button(page, '测试连接').click();
  await expect(field(page, '服务器')).toHaveAccessibleDescription('不能为空');
  // The portal's own port, which answers, but not as a mail server.
  await field(page, '服务器').fill('127.0.0.1');
  await field(page, '用户名').fill('nobody');
  await field(page, '密码或授权码').fill('nothing');
  await field(page, '端口').fill(new URL(page.url()).port);
  await button(page, '测试连接').click();
  await expect(imap.getByRole('alert')).toBeVisible();
  await imap.getByRole('switch').uncheck();
  await button(page, '保存').click();

  const directory = menuOf(page).getByRole('button', { name }).locator('..');
  await expect(async () => {
    await unfoldMenu(page);
    await expect(directory).toBeVisible({ timeout: 500 });
  }).toPass();
  await unfoldMenu(page);
  await directory.getByRole('link', { name: '收件箱' }).click();
  await expect(page.getByText('还没有邮件')).toBeVisible();
  await page.getByRole('main').getByRole('link', { name: '写信' }).click();
  await expect(page.getByText('还没有配置 SMTP')).toBeVisible();
  await expect(button(page, '发送')).toBeDisabled();

  await unfoldMenu(page);
  await menuOf(page).getByRole('link', { name: '邮箱管理' }).click();
  await page.getByRole('searchbox').fill(name);
  await action(row(page, name), '移除').click();
  await action(page.getByRole('dialog'), '移除').click();
  await expect(menuOf(page)).not.toContainText(name);
});

test('the system sender passes its test, and a mailed link shows in the outbox', async ({
  page,
}) => {
  const email = `${unique()}@outside.example`;
  await open(page, 'system/mailSender');
  await field(page, '测试收件地址').fill(email);
  await button(page, '发送测试邮件').click();
  await expect(page.getByRole('main').getByRole('alert')).toHaveClass(/Success/);

  const { loginName } = await addAccount(page, { email });
  await open(page, `system/user?keyword=${loginName}`);
  await action(row(page, loginName), '密码链接').click();
  await button(page, '生成链接').click();
  await expect(page.getByText(`链接已发送到 ${email}`)).toBeVisible();
  await open(page, `system/outbox?keyword=${email}`);
  await expect(row(page, email).first()).toContainText('已发送');
});

test('a mail server that refuses is named in the inbox, the compose screen and the outbox', async ({
  page,
}) => {
  const refusing = createServer((socket) =>
    socket.on('error', () => undefined).end('554 closed for repairs\r\n'),
  );
  await once(refusing.listen(0, '127.0.0.1'), 'listening');
  const { port } = refusing.address() as AddressInfo;
  const server = { host: '127.0.0.1', port, security: 'none', user: 'nobody', password: 'nothing' };
  const subject = `发不出去 ${unique()}`;
  const { id, tableName } = await callAs(page, 'POST', '/emailInfo/create', {
    emailName: unique(),
    address: `${unique()}@corp.test`,
    imap: server,
    smtp: server,
    senderIds: [1],
  });

  try {
    await open(page, `send/${id}`);
    await field(page, '收件人').fill('friend@outside.example');
    await field(page, '主题').fill(subject);
    await button(page, '发送').click();
    await expect(page.getByText(/closed for repairs/)).toBeVisible();

    await unfoldMenu(page);
    await menuOf(page).getByRole('link', { name: '发送队列' }).click();
    await expect(row(page, subject)).toContainText('closed for repairs');
    await action(row(page, subject), '重试').click();
    await expect(page.getByText('已安排重新发送')).toBeVisible();

    await unfoldMenu(page);
    await menuOf(page).locator(`a[href$="/receive/${tableName}"]`).click();
    await expect(async () => {
      await button(page, '刷新').click();
      await expect(page.getByText(/^新邮件暂时收不到/)).toBeVisible({ timeout: 1000 });
    }).toPass();
  } finally {
    await callAs(page, 'POST', `/emailInfo/delete/${id}`);
    refusing.close();
  }
});
