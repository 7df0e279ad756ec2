import type { Page } from '@playwright/test';
import { startMailServers } from '@/testing/mail-servers';
import { hasParts } from '@/testing/parts';
import { callAs, DEMO_PASSWORD, expect, signIn } from './fixtures';
import { askToLogOut } from './screens';
import { signOnAs, test, watchBrowser } from './sign-on-fixtures';

const EARLIER = '<offer-1@corp.test>';
const QUESTION = '<offer-2@corp.test>';
const SUBJECT = '入职时间确认';

const MESSAGE = [
  'From: Bob <bob@corp.test>',
  'To: hr@corp.test',
  `Subject: =?UTF-8?B?${Buffer.from(SUBJECT).toString('base64')}?=`,
  `Message-ID: ${QUESTION}`,
  `In-Reply-To: ${EARLIER}`,
  `References: ${EARLIER}`,
  'Content-Type: text/plain; charset=utf-8',
  '',
  '请问下周一可以入职吗？',
].join('\r\n');

const whoIsSignedIn = async (page: Page) => (await callAs(page, 'GET', '/sysUser')).loginName;

test('from a deep link, through the provider, to a reply in the other inbox', async ({
  page,
  admin,
  signOnDemo,
}) => {
  test.skip(!hasParts('mail'), 'Dovecot and Postfix are needed');
  const mail = await startMailServers();
  try {
    await mail.deliver('hr@corp.test', MESSAGE);
    const account = {
      host: mail.host,
      security: 'none',
      user: 'hr@corp.test',
      password: mail.password,
    };
    const { list: people } = await callAs(admin, 'GET', '/sysUser/page?keyword=recruiter');
    const { tableName } = await callAs(admin, 'POST', '/emailInfo/create', {
      emailName: '招聘来信',
      address: 'hr@corp.test',
      imap: { ...account, port: mail.imapPort },
      smtp: { ...account, port: mail.smtpPort },
      senderIds: [people[0].id],
    });

    const everythingSeen = watchBrowser(page);
    const deepLink = `receive/${tableName}?from=chat`;
    await page.goto(deepLink);
    await signOnAs(page, 'recruiter');
    await expect(page).toHaveURL(deepLink);

    await expect(async () => {
      await page.getByRole('button', { name: '刷新' }).click();
      await expect(page.getByText(SUBJECT)).toBeVisible({ timeout: 1000 });
    }).toPass();
    await page.getByText(SUBJECT).click();
    await expect(page.frameLocator('iframe').getByText('请问下周一可以入职吗？')).toBeVisible();
    await page.getByRole('button', { name: '回复' }).click();
    await page.getByRole('textbox', { name: '邮件正文' }).fill('可以，周一见。');
    await page.getByRole('button', { name: '发送', exact: true }).click();
    await expect(page.getByText('发送成功')).toBeVisible();

    const reply = await mail.waitForMail('bob@corp.test');
    expect(reply).toMatchObject({
      subject: expect.stringContaining(SUBJECT),
      html: expect.stringContaining('可以，周一见。'),
      inReplyTo: QUESTION,
      references: [EARLIER, QUESTION],
    });

    // The portal's secret opens the cookie, which gives the very token to look for.
    const cookie = (await page.context().cookies()).find(({ name }) => name === 'HRM-TOKEN')!;
    expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Lax', path: '/' });
    const token = await signOnDemo.tokenIn(cookie.value);
    const seen = await everythingSeen();
    expect(token.length).toBeGreaterThan(30);
    expect(seen).toContain('请问下周一可以入职吗？');
    expect(seen.includes(token), 'the token reached the browser').toBe(false);
    expect(signOnDemo.output()).not.toContain(token);
  } finally {
    await mail.stop();
  }
});

test('logging out also ends the session at the provider', async ({ page }) => {
  await page.goto('index');
  await signOnAs(page, 'staff');
  await askToLogOut(page);
  await page.getByRole('button', { name: 'Sign out everywhere' }).click();
  await expect(page).toHaveURL('login');

  await page.getByRole('link', { name: '使用单点登录' }).click();
  await expect(page.getByLabel('Account')).toBeVisible();
});

test('logging out at the provider ends the session here, and signing on leads back', async ({
  page,
  signOnDemo,
}) => {
  await page.goto('resetPwd');
  await signOnAs(page, 'manager');
  await expect(page).toHaveURL('resetPwd');

  await page.goto(`${signOnDemo.provider.issuer}/session/end`);
  await page.getByRole('button', { name: 'Sign out everywhere' }).click();
  await expect(page.getByText('Signed out')).toBeVisible();
  expect(await (await page.request.get('hrmserver/sysUser')).json()).toMatchObject({ errno: 501 });

  // The browser still holds a good seal, of a session that has ended.
  await page.goto('resetPwd');
  await signOnAs(page, 'manager');
  await expect(page).toHaveURL('resetPwd');
  expect(await whoIsSignedIn(page)).toBe('manager');
});

test('an identity that matches nobody is linked by password, once', async ({ page }) => {
  await page.goto('resetPwd');
  await signOnAs(page, 'f.qian');
  await expect(page.getByText('单点登录身份 f.qian 还没有对应的账号')).toBeVisible();

  await page.getByLabel('登录名').fill('finance');
  const password = page.getByLabel('密码', { exact: true });
  await password.fill('not the password');
  await password.press('Enter');
  await expect(page.getByRole('alert').filter({ hasText: '密码' })).toBeVisible();
  await password.fill(DEMO_PASSWORD);
  await password.press('Enter');
  await expect(page).toHaveURL('resetPwd');

  await page.context().clearCookies();
  await page.goto('resetPwd');
  await signOnAs(page, 'f.qian');
  await expect(page).toHaveURL('resetPwd');
  expect(await whoIsSignedIn(page)).toBe('finance');
});

test('a cancelled sign-on waits on an explanation, and the password form still works', async ({
  page,
}) => {
  await page.goto('index');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('你取消了登录')).toBeVisible();
  await page.getByRole('link', { name: '使用密码登录' }).click();
  await expect(page.getByLabel('登录名')).toBeVisible();

  await signIn(page, 'hr');
  await page.reload();
  await askToLogOut(page);
  await expect(page).toHaveURL('login');
});

test('two tabs that start signing on together each land on their own link', async ({ page }) => {
  const other = await page.context().newPage();
  await page.goto('resetPwd?tab=1');
  await other.goto('resetPwd?tab=2');
  await signOnAs(page, 'staff');
  await expect(page).toHaveURL('resetPwd?tab=1');
  await signOnAs(other, 'staff');
  await expect(other).toHaveURL('resetPwd?tab=2');
});

test("the provider's answer is of no use in another browser", async ({ page, admin }) => {
  await page.goto('index');
  const answer = page.waitForRequest(/\/api\/sso\/callback/);
  await signOnAs(page, 'staff');

  await admin.goto((await answer).url());
  await expect(admin).toHaveURL('auth-redirect?error=expired');
  expect(await whoIsSignedIn(admin)).toBe('admin');
});
