import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { BUSY_ADDRESS, GONE_ADDRESS } from '@/testing/mail-config';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { eventually } from '@/testing/network';
import { hasParts } from '@/testing/parts';
import { descendantsOf } from '@/testing/processes';
import { type Service } from '@/testing/service';
import {
  browserTest,
  callAs,
  DEMO_TIMEOUT_MS,
  expect,
  makeNotificationsSolid,
  signIn,
} from './fixtures';
import { button, field, open, row, unique } from './screens';
import { startOwnDemo } from './own-demo';

/** Passes everything on to Postfix, but can hold back its word that it has taken a mail. */
async function startRelay(mail: MailServers) {
  let onTaken: (() => void) | undefined;
  let taken = 0;
  const server = createServer((client) => {
    const postfix = connect(mail.smtpPort, mail.host).on('error', () => {});
    client.on('error', () => {}).pipe(postfix);
    client.on('close', () => postfix.destroy());
    postfix.on('data', (said) => {
      const isTaken = said.includes('queued as');
      if (isTaken) taken += 1;
      if (!isTaken || !onTaken) return client.write(said);
      onTaken();
      onTaken = undefined;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    taken: () => taken,
    holdNext: () => new Promise<void>((resolve) => (onTaken = resolve)),
    stop: () => server.close(),
  };
}

interface Rig {
  service: Service;
  mail: MailServers;
  relay: Awaited<ReturnType<typeof startRelay>>;
  emailId?: number;
}

// A service of its own, since one journey kills it.
const test = browserTest.extend<object, { rig: Rig }>({
  rig: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const [service, mail] = await Promise.all([startOwnDemo(), startMailServers()]);
      const relay = await startRelay(mail);
      await provide({ service, mail, relay });
      await service.stop();
      relay.stop();
      await mail.stop();
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ rig }, provide) => provide(`${rig.service.origin}/hrm/web/`),
});

test.skip(!hasParts('mail'), 'Dovecot and Postfix are not installed');

test.beforeEach(async ({ page, rig }) => {
  await signIn(page, 'admin');
  const { host, password, imapPort } = rig.mail;
  const account = { host, security: 'none', user: 'hr@corp.test', password };
  rig.emailId ??= (
    await callAs(page, 'POST', '/emailInfo/create', {
      emailName: '真实邮箱',
      address: account.user,
      imap: { ...account, port: imapPort },
      smtp: { ...account, port: rig.relay.port },
      senderIds: [1],
    })
  ).id;
  await open(page, `send/${rig.emailId}`);
});

async function fill(page: Page, to: string) {
  const subject = `通知 ${unique()}`;
  await field(page, '收件人').fill(`${to};`);
  await field(page, '主题').fill(subject);
  return subject;
}

const deliveries = (page: Page) =>
  page.getByRole('list', { name: '投递情况' }).getByRole('listitem');

test('a partial refusal and a later bounce show for each recipient, and turn red', async ({
  page,
  rig,
}) => {
  const subject = await fill(
    page,
    `bob@corp.test;nobody@corp.test;${BUSY_ADDRESS};${GONE_ADDRESS}`,
  );
  await button(page, '发送').click();
  await expect(page.getByText(/nobody@corp.test: 失败.*550/)).toBeVisible();
  await rig.mail.waitForMail('bob@corp.test', (mail) => mail.subject === subject);

  await makeNotificationsSolid(page);
  await page.getByText('邮件尚未送达全部收件人').click();
  await expect(deliveries(page)).toHaveText([
    /^失败 nobody@.*550/,
    /^等待发送 busy@.*450/,
    /^失败 gone@.*已被退回.*5\.1\.1/,
    /^已发送 bob@/,
  ]);
  await button(page, '再次编辑').click();
  await button(page, '全部删除').click();
  await expect(field(page, '收件人').locator('..').getByRole('button')).toHaveText([
    /^bob@/,
    /^busy@/,
  ]);
});

test('sent separately with a double click, each gets one mail that names nobody else', async ({
  page,
  rig,
}) => {
  const before = rig.relay.taken();
  const subject = await fill(page, 'bob@corp.test');
  await button(page, '添加抄送').click();
  await field(page, '抄送').fill('system@corp.test;');
  await button(page, '分别发送').click();
  await button(page, '发送').dblclick();
  await expect(page.getByText('发送成功')).toBeVisible();
  for (const [reader, other] of [
    ['bob', 'system'],
    ['system', 'bob'],
  ]) {
    const got = await rig.mail.waitForMail(
      `${reader}@corp.test`,
      (mail) => mail.subject === subject,
    );
    expect(JSON.stringify(got)).not.toContain(`${other}@`);
  }
  expect(rig.relay.taken()).toBe(before + 2);
});

test('after kill -9 in mid-send the mail is uncertain, and only a person sends it again', async ({
  page,
  rig,
}) => {
  const { service, relay } = rig;
  const before = relay.taken();
  const subject = await fill(page, 'bob@corp.test');
  const held = relay.holdNext();
  await button(page, '发送').click();
  await held;
  process.kill(descendantsOf(service.process.pid!)[0]!, 'SIGKILL');
  await expect(page.getByText(/^发送失败/)).toBeVisible();
  await eventually('the restart', () => service.output().includes('running again'));

  await page.reload();
  await expect(field(page, '主题')).toHaveValue(subject);
  await button(page, '发送').click();
  await expect(page.getByText(/bob@corp.test: 结果未知/)).toBeVisible();
  await open(page, `sendList/${rig.emailId}`);
  await expect(row(page, subject)).toHaveText([/结果未知/]);
  expect(relay.taken()).toBe(before + 1);

  await row(page, subject).click();
  await button(page, '重试 bob@corp.test').click();
  await page
    .getByRole('dialog', { name: '再发一次？' })
    .getByRole('button', { name: '重试' })
    .click();
  await expect(deliveries(page)).toHaveText([/^已发送 bob@/]);
  expect(relay.taken()).toBe(before + 2);
});
