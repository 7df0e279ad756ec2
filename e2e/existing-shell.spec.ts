import { Refusal } from '@/testing/legacy-server/wire';
import { PASSWORD } from '@/testing/legacy-server/accounts';
import { startService } from '@/testing/service';
import { choosePage, enter, signOnCentrally, test } from './existing-fixtures';
import { expect } from './fixtures';
import { button, field, mailText, menuOf, row, submitSignIn, unfoldMenu } from './screens';

const refuse = (errno: number, errmsg: string) => () => {
  throw new Refusal(errno, errmsg);
};

test('a deep link leads through the central page and back, and logout ends both sessions', async ({
  page,
  server,
  site,
}) => {
  await enter(page, 'system/dict?dictType=leave_type');
  await expect(page).toHaveURL(`${site.origin}/hrm/web/system/dict?dictType=leave_type`);
  await expect(row(page, '年假')).toBeVisible();

  const [token] = [...server.data.accounts.sessions.keys()] as [string];
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name }) => name)).not.toContain('HRM-TOKEN');
  expect(JSON.stringify(cookies) + (await page.content()) + site.accessLog()).not.toContain(token);
  expect(server.data.accounts.visits[0]).toMatchObject({
    loginName: 'lin',
    token,
    menuName: '字典管理',
  });

  await page.getByRole('button', { name: /^账号：/ }).click();
  await expect(page.getByRole('menuitem')).toHaveText(['布局设置', '全屏', '退出登录']);
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await expect(page).toHaveURL(/\/login/);
  expect(server.central.seen).toContain('GET /logout');
  await page.goto('index');
  await expect(field(page, '账号')).toBeVisible();
});

test('a token that is refused ends on an error, at sign-on or just after, and does not loop', async ({
  page,
  server,
}) => {
  const refusal = page.getByText('服务器不接受其凭证');
  server.overrides['GET /sysUser'] = refuse(501, '请登录');
  await page.goto('index');
  await signOnCentrally(page, 'lin');
  await expect(refusal).toBeVisible();
  expect(page.url()).not.toMatch(/token/i);
  expect(server.central.seen).toEqual(['GET /login', 'POST /login']);

  for (const route of ['GET /sysMenu/getRouters', 'GET /sysConf/list']) {
    server.overrides = { [route]: refuse(501, '请登录') };
    server.central.seen.length = 0;
    await page.goto('system/config');
    await expect(refusal).toBeVisible();
    expect(server.central.seen).toEqual(['GET /login']);
  }

  server.overrides = { 'GET /sysMenu/getRouters': refuse(502, '系统内部错误') };
  server.central.seen.length = 0;
  await page.goto('index');
  await expect(refusal).toBeVisible();
  expect(server.central.seen).toEqual(['GET /login']);
  expect((await page.context().cookies()).map(({ name }) => name)).not.toContain('HRM-PORTAL');
});

test("the server's menu, home, search, notices and live messages", async ({
  page,
  server,
  site,
}) => {
  await enter(page, 'index');
  await unfoldMenu(page);
  await expect(menuOf(page).getByRole('link')).toContainText([
    '首页',
    '采购邮箱',
    '祝福管理',
    '会议录音',
    '薪资方案',
    '用户管理',
    '字典管理',
    '知识库',
  ]);
  await expect(menuOf(page).getByText(/操作日志|系统工具|代码生成/)).toHaveCount(0);
  const main = page.getByRole('main');
  await expect(main.getByRole('heading', { level: 1 })).toContainText('林小测');
  await expect(main.getByText('十二月报价')).toBeVisible();
  await expect(main.getByRole('link', { name: '报修平台' })).toBeVisible();
  await expect(main.getByRole('region', { name: '轮播消息' }).locator('img')).toHaveJSProperty(
    'naturalWidth',
    1,
  );

  const [old] = await Promise.all([
    page.context().waitForEvent('page'),
    choosePage(page, '薪资方案'),
  ]);
  await expect(old).toHaveURL(`${site.origin}/old/#/pay/setup/scheme`);
  await old.close();
  await expect
    .poll(() => server.data.systems.clicks.rows[0])
    .toMatchObject({ menuName: '薪资方案' });

  await page.getByRole('region', { name: '公告' }).getByText('周五停电').click();
  await expect(mailText(page)).toHaveText('请提前关机');
  await page.getByRole('dialog').getByRole('button', { name: '关闭' }).first().click();

  await expect.poll(server.listeners).toBe(1);
  server.push({ title: '审批提醒', content: '有一张单据待处理', type: 'info' });
  await expect(page.getByText('有一张单据待处理')).toBeVisible();

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: '搜索', exact: true }).fill('zfgl');
  await page.getByRole('option', { name: /^祝福管理/ }).click();
  await expect(page).toHaveURL(/\/welfare\/wish$/);

  server.overrides['GET /sysConf/list'] = refuse(40011, '授权即将到期');
  await choosePage(page, '参数设置');
  await expect(page.getByText('授权即将到期').first()).toBeVisible();

  await page.goto('care/blessing');
  await expect(page).toHaveURL(/\/welfare\/wish$/);
  await expect(row(page, '中秋节')).toBeVisible();
});

test('finance gets its own menu', async ({ page }) => {
  await enter(page, './', 'qian');
  await unfoldMenu(page);
  await expect(menuOf(page).getByRole('link', { name: '报销审批' })).toHaveAttribute(
    'href',
    /\/old\/#\/financeApprove\/reimbursement$/,
  );
  await expect(page.getByRole('main').getByRole('heading', { level: 1 })).toBeVisible();
  await expect(menuOf(page).getByText('系统管理')).toHaveCount(0);
});

test('with no map and no old front end, a password signs in and the portal says what it lacks', async ({
  page,
  site,
}) => {
  const { HRM_SERVER_URL, HRM_SERVER_CA_FILE, HRM_SERVER_FILE_HOSTS } = site.env;
  const HRM_SERVER_SOCKET_PATH = '/ws/message-center/{userId}';
  const env = { HRM_SERVER_URL, HRM_SERVER_CA_FILE, HRM_SERVER_FILE_HOSTS, HRM_SERVER_SOCKET_PATH };
  const portal = await startService('start', { env });
  try {
    await page.goto(`${portal.origin}/hrm/web/system/config`);
    await submitSignIn(page, 'lin', PASSWORD);
    await expect(row(page, '合同编号')).toBeVisible();
    await choosePage(page, '祝福管理');
    await expect(page.getByText('这个功能不在本门户中')).toBeVisible();
    await expect(button(page, '新增')).toBeHidden();
    await expect(page.getByRole('region', { name: '公告' })).toHaveCount(0);
    await page.goto('about:blank');
  } finally {
    await portal.stop();
  }
});

test('the stand-in notes a call that such a server lacks', async ({ page, server }) => {
  await page.request.get('hrmserver/open/calendar');
  expect(server.strays.splice(0)).toEqual(['GET /open/calendar']);
});
