import type { FrameLocator, Page } from '@playwright/test';
import { hasParts } from '@/testing/parts';
import { test } from './embed-fixtures';
import { callAs, expect, signIn } from './fixtures';
import { unique } from './screens';
import { signOnAs } from './sign-on-fixtures';

test.skip(!hasParts('mail'), 'Dovecot and Postfix are not installed');

type Screen = Page | FrameLocator;

const button = (screen: Screen, name: string) => screen.getByRole('button', { name, exact: true });
const field = (screen: Screen, name: string) => screen.getByRole('textbox', { name, exact: true });
const heard = (page: Page) => page.evaluate(() => (window as any).heard);
const result = (page: Page) => page.locator('#result');

async function openBy(page: Page, host: string, way: 'with the script' | 'in a frame') {
  await page.goto(host);
  await button(page, `Invite, ${way}`).click();
  return page.frameLocator('iframe');
}

async function send(screen: Screen) {
  await button(screen, '发送').click();
  await button(screen, '确定').click();
}

async function popupFrom(page: Page, cause: () => Promise<unknown>) {
  const [popup] = await Promise.all([page.context().waitForEvent('page'), cause()]);
  return popup;
}

test("another app's frame sends the filled template, and hears of it", async ({
  page,
  embedding,
}) => {
  await signIn(page, 'recruiter');
  const frame = await openBy(page, embedding.neighbour, 'in a frame');
  const job = `测试 & ${unique()}`;
  await expect(field(frame, '邮件正文')).toContainText('甄示例，您好');
  await field(frame, '应聘职位').fill(job);
  await field(frame, '应聘职位').press('Enter');
  await expect(field(frame, '主题')).toHaveValue(`面试邀请：${job}`);

  await button(frame, '发送').click();
  await expect(frame.getByRole('dialog')).toContainText('【面试时间】【面试地点】 还没有填写');
  await button(frame, '取消').click();
  expect(await heard(page)).toEqual([]);

  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/email/external/send', (route) => held.then(() => route.continue()));
  await send(frame);
  await expect(frame.getByRole('progressbar', { name: '正在发送…' })).toBeVisible();
  release();
  await expect(page.locator('iframe')).toHaveCount(0);
  expect(await heard(page)).toEqual([
    { source: 'hrm-mail', type: 'clickOk' },
    { source: 'hrm-mail', type: 'closeDialog' },
  ]);
  const arrived = await embedding.mail.waitForMail(
    'bob@corp.test',
    (mail) => mail.subject === `面试邀请：${job}`,
  );
  expect(arrived.text).toContain(`感谢您应聘${job}`);
  const { list } = await callAs(page, 'POST', '/sentData/list', { subject: job });
  expect(list).toMatchObject([{ interviewinfoId: '4711', templateType: 'interview' }]);
});

test('the script asks before work is lost, and says that nothing was sent', async ({
  page,
  embedding,
}) => {
  await signIn(page, 'recruiter');
  const frame = await openBy(page, embedding.neighbour, 'with the script');
  await field(frame, '主题').fill('写了一半');
  await button(frame, '关闭').click();
  await button(frame, '放弃').click();
  await expect(result(page)).toHaveText('Closed without sending.');
  await expect(page.locator('dialog')).toHaveCount(0);
});

test('a signed-out recruiter signs on in a popup, and again when the session ends mid-mail', async ({
  page,
  embedding,
}) => {
  const frame = await openBy(page, embedding.neighbour, 'with the script');
  await expect(button(frame, '登录')).toBeEnabled();
  await expect(frame.getByRole('textbox')).toHaveCount(0);
  await signOnAs(await popupFrom(page, () => button(frame, '登录').click()), 'recruiter');
  const subject = `续写 ${unique()}`;
  await field(frame, '主题').fill(subject);

  await page.context().clearCookies();
  await send(frame);
  await expect(frame.getByText('登录已失效。已填写的内容都还在')).toBeVisible();
  await signOnAs(await popupFrom(page, () => button(frame, '登录').click()), 'recruiter');
  await expect(button(frame, '登录')).toBeHidden();
  await send(frame);
  await expect(result(page)).toHaveText('Sent.');
  await embedding.mail.waitForMail('bob@corp.test', (mail) => mail.subject === subject);
});

test('on another site, whose frames get no cookie, the script opens a window', async ({
  page,
  embedding,
}) => {
  await signIn(page, 'recruiter');
  const window = await popupFrom(page, () => openBy(page, embedding.otherSite, 'with the script'));
  await expect(page.locator('dialog')).toHaveCount(0);
  await send(window);
  await expect(result(page)).toHaveText('Sent.');
  await expect.poll(() => window.isClosed()).toBe(true);
});

test('a plain frame there offers a window, signs on, and passes its messages on', async ({
  page,
  embedding,
}) => {
  const frame = await openBy(page, embedding.otherSite, 'in a frame');
  const window = await popupFrom(page, () => button(frame, '登录并在新窗口中写信').click());
  await signOnAs(await popupFrom(page, () => button(window, '登录').click()), 'recruiter');
  await send(window);
  await expect(page.locator('iframe')).toHaveCount(0);
  expect((await heard(page)).map(({ type }: any) => type)).toEqual(['clickOk', 'closeDialog']);
});

test('a refusal stays on screen with all that was typed, and so does a partial one', async ({
  page,
  embedding,
}) => {
  await signIn(page, 'recruiter');
  const frame = await openBy(page, embedding.neighbour, 'in a frame');
  const add = async (address: string) => {
    await field(frame, '收件人').fill(address);
    await field(frame, '收件人').press('Enter');
  };
  await button(frame, '重置').click();
  await expect(field(frame, '主题')).toHaveValue('');
  await expect(field(frame, '发件人')).not.toHaveValue('');
  await button(frame, '发送').click();
  await expect(frame.getByText('请添加收件人！')).toBeVisible();

  await add(`${unique()}@corp.test`);
  await field(frame, '主题').fill('被拒收');
  await send(frame);
  await expect(frame.getByText(/^请联系管理员，错误信息：.*550/)).toBeVisible();
  await expect(field(frame, '主题')).toHaveValue('被拒收');
  expect(await heard(page)).toEqual([]);

  await field(frame, '收件人').press('Backspace');
  await add(`bob@corp.test；${unique()}@corp.test`);
  await send(frame);
  await expect(frame.getByText('邮件尚未送达全部收件人')).toBeVisible();
  await expect.poll(() => heard(page)).toEqual([{ source: 'hrm-mail', type: 'clickOk' }]);
});

test('an unlisted origin can neither frame the screen nor hear from its window', async ({
  page,
  embedding,
}) => {
  await signIn(page, 'recruiter');
  await page.clock.install();
  const refusal = page.waitForEvent('requestfailed');
  await openBy(page, embedding.unlisted, 'with the script');
  expect((await refusal).failure()?.errorText).toContain('BLOCKED_BY_RESPONSE');
  await expect(async () => {
    await page.clock.runFor(8000);
    await expect(result(page)).toContainText('HRM_EMBED_ORIGINS', { timeout: 100 });
  }).toPass();

  const address = `${embedding.portal}/hrm/web/email/external/view?embed=1&toPerson=bob@corp.test`;
  const window = await popupFrom(page, () => page.evaluate((url) => void open(url), address));
  await send(window);
  await expect.poll(() => window.isClosed()).toBe(true);
  expect(await heard(page)).toEqual([]);
});

test('no other page can be framed, even by a listed origin', async ({ page, embedding }) => {
  await signIn(page, 'recruiter');
  await page.goto(embedding.neighbour);
  for (const path of ['index', 'forgetPwd', 'externalMail/write', 'embed-example.html']) {
    const refusal = page.waitForEvent('requestfailed');
    await page.evaluate((src) => {
      document.body.append(Object.assign(document.createElement('iframe'), { src }));
    }, `${embedding.portal}/hrm/web/${path}?embed=1`);
    expect((await refusal).failure()?.errorText, path).toContain('BLOCKED_BY_RESPONSE');
  }
});
