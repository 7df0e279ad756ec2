import { BASE_PATH } from '@/lib/common/paths';
import { startFaultyLink } from '@/testing/faulty-link';
import { startImapServer, type ImapServer } from '@/testing/mail-servers';
import { eventually } from '@/testing/network';
import { hasParts } from '@/testing/parts';
import { descendantsOf } from '@/testing/processes';
import { type Service } from '@/testing/service';
import { browserTest, callAs, DEMO_TIMEOUT_MS, expect, signIn } from './fixtures';
import { addInbox } from './inboxes';
import { button, eml, field, open, row } from './screens';
import { startOwnDemo } from './own-demo';

function account(imap: ImapServer, user: string, changes: object) {
  const { host, imapPort: port, password } = imap;
  return { host, port, security: 'none', user, password, ...changes };
}

// A service of its own, which trusts this Dovecot's certificate and can be killed.
const test = browserTest.extend<object, { imap: ImapServer; service: Service }>({
  imap: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const imap = await startImapServer({ tls: true });
      await provide(imap);
      await imap.stop();
    },
    { scope: 'worker' },
  ],
  service: [
    async ({ imap }, provide) => {
      const service = await startOwnDemo({
        env: { NODE_EXTRA_CA_CERTS: imap.tls!.certificateFile },
      });
      await provide(service);
      await service.stop();
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ service }, provide) => provide(`${service.origin}${BASE_PATH}/`),
});
test.skip(!hasParts('mail'), 'Dovecot is not installed');

test('a mailbox is added from a preset, syncs over TLS, and shows new mail by itself', async ({
  page,
  imap,
}) => {
  await signIn(page, 'admin');
  await open(page, 'system/mailbox');
  await button(page, '添加邮箱').click();
  await field(page, '名称').fill('加密邮箱');
  await field(page, '邮箱地址').fill('bob@corp.test');
  await page.getByRole('combobox', { name: '可收发的人' }).fill('admin');
  await page.getByRole('option').first().click();
  await page.getByRole('combobox', { name: '邮箱服务商' }).click();
  await page.getByRole('option', { name: '腾讯企业邮箱' }).click();
  await expect(field(page, '服务器').first()).toHaveValue('imap.exmail.qq.com');
  await expect(field(page, '服务器').last()).toHaveValue('smtp.exmail.qq.com');
  await expect(field(page, '用户名').first()).toHaveValue('bob@corp.test');

  // From here on, only the test's own server.
  await page.getByRole('switch', { name: '发信（SMTP）' }).uncheck();
  await field(page, '服务器').fill('localhost');
  await field(page, '端口').fill(String(imap.tls!.port));
  await page.getByLabel('密码或授权码').fill(imap.password);
  await button(page, '测试连接').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('服务器证书不受信任');
  await field(page, '服务器').fill(imap.host);
  await button(page, '测试连接').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('连接成功');
  await button(page, '添加代码').click();
  await field(page, '代码').fill('HA 2041');
  await button(page, '保存').click();
  await expect(page.getByText('新增成功')).toBeVisible();

  const { id, tableName } = (await callAs(page, 'GET', '/emailInfo/userEmailList')).at(-1);
  expect((await callAs(page, 'GET', `/moduleTab/proFilter/${id}`)).list).toMatchObject([
    { prodCode: 'HA 2041' },
  ]);
  await open(page, `receive/${tableName}`);
  await imap.deliver('bob@corp.test', eml({ subject: '刚到的邮件' }).buffer);
  await expect(row(page, '刚到的邮件')).toBeVisible();

  const upgraded = { imap: account(imap, 'bob@corp.test', { security: 'starttls' }) };
  expect((await callAs(page, 'POST', '/emailInfo/testConnection', upgraded)).imap.ok).toBe(true);
});

test('an inbox says why its mail is not arriving', async ({ page, imap }) => {
  const inbox = await addInbox(page, {
    imap: account(imap, 'system@corp.test', { password: 'wrong' }),
  });
  await inbox.open();
  await expect(page.getByText(/新邮件暂时收不到.*账号或密码不正确/)).toBeVisible();
});

test('kill -9 in the middle of a first sync loses nothing and doubles nothing', async ({
  page,
  imap,
  service,
}) => {
  const subjects = Array.from({ length: 300 }, (_, at) => `No. ${at + 1}`);
  await imap.fill(
    'hr@corp.test',
    subjects.map((subject) => String(eml({ subject, html: 'x'.repeat(2000) }).buffer)),
  );
  const link = await startFaultyLink(imap.imapPort);
  const stalled = link.silenceAfter(150_000);
  const inbox = await addInbox(page, { imap: account(imap, 'hr@corp.test', { port: link.port }) });
  await stalled;
  await inbox.open();
  await expect(page.getByText('正在同步历史邮件（50/300）')).toBeVisible();
  const killServer = () => process.kill(descendantsOf(service.process.pid!)[0]!, 'SIGKILL');

  // Once while it waits for the mail server, and once while it is storing.
  killServer();
  const fetches = () => link.sent().split('BODY.PEEK').length;
  const before = fetches();
  await eventually('the sync to go on', () => fetches() > before + 1, 60_000);
  killServer();

  const request = { tableName: inbox.tableName, pageSize: 1000 };
  const stored = () => callAs(page, 'POST', '/moduleTab/emailDataList', request);
  await expect(async () => {
    expect((await callAs(page, 'GET', `/emailInfo/${inbox.id}`)).syncStatus).toBe('ok');
  }).toPass({ timeout: 60_000 });
  expect((await stored()).list.map((mail: any) => mail.subject).sort()).toEqual(subjects.sort());
  await inbox.open();
  await expect(page.getByText('共 300 封，300 封未读')).toBeVisible();
  await link.stop();
});
