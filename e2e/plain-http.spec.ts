import { chromium } from '@playwright/test';
import { findChromium } from '@/testing/parts';
import { callAs, DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import { button, field, open, row, submitSignIn, unique } from './screens';

const NAME = 'hr.intranet.test';

test('everything works over plain HTTP under an intranet name', async ({ page: hr, demo }) => {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [`--host-resolver-rules=MAP ${NAME} 127.0.0.1`, '--no-proxy-server'],
  });
  const site = `${demo.origin.replace('127.0.0.1', NAME)}/hrm/web/`;
  const context = await browser.newContext({ baseURL: site });
  const errors: string[] = [];
  context.on('weberror', (failure) => errors.push(failure.error().message));
  const page = await context.newPage();

  await page.goto('emailIndex');
  await submitSignIn(page, 'ge.shanyue', DEMO_PASSWORD);
  await expect(page).toHaveURL(`${site}receive/ge_shanyue`);
  const missing = await page.evaluate(() => [
    isSecureContext,
    'clipboard' in navigator,
    'randomUUID' in crypto,
    'locks' in navigator,
    globalThis.Notification?.permission === 'granted',
  ]);
  expect(missing).toEqual([false, false, false, false, false]);
  const second = await context.newPage();
  await open(second, 'index');

  await signIn(hr, 'hr');
  const subject = `内网 ${unique()}`;
  const letter = { emailId: 1, toPerson: 'ge.shanyue@xinghe.example', subject };
  await callAs(hr, 'POST', '/sendData/saveSendData', letter);
  const { list } = await callAs(hr, 'GET', '/sysUser/dropSelectUser?keyword=ge.shanyue');
  await callAs(hr, 'POST', '/sysMessage/send', { userIds: [list[0].id], content: '只提醒一次' });
  const popups = () =>
    Promise.all(
      [page, second].map((one) => one.getByRole('status').getByText('只提醒一次').count()),
    );
  await expect.poll(async () => (await popups()).sort()).toEqual([0, 1]);

  await row(page, subject).click();
  await button(page, '复制地址').click();
  await expect(page.getByText('地址已复制到剪贴板')).toBeVisible();
  await button(page, '回复').click();
  await field(page, '邮件正文').press('ControlOrMeta+V');
  await expect(field(page, '邮件正文')).toContainText('personnel@xinghe.example');
  await button(page, '发送').click();
  const replies = () =>
    callAs(hr, 'POST', '/moduleTab/emailDataList', {
      tableName: 'personnel',
      subjectList: [subject],
    });
  await expect.poll(async () => (await replies()).total).toBe(1);

  expect((await popups()).sort()).toEqual([0, 1]);
  expect(errors).toEqual([]);
  await browser.close();
});
