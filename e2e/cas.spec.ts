import type { Page } from '@playwright/test';
import { BASE_PATH } from '@/lib/common/paths';
import { CAS_PASSWORD, startCasServer } from '@/testing/cas-server';
import { freePort } from '@/testing/network';
import { hasParts } from '@/testing/parts';
import { browserTest as test, callAs, DEMO_PASSWORD, DEMO_TIMEOUT_MS, expect } from './fixtures';
import { field } from './screens';
import { startOwnDemo } from './own-demo';

async function signOnAs(page: Page, user: string) {
  await page.locator('[name=username]').fill(user);
  await page.locator('[name=password]').fill(CAS_PASSWORD);
  await page.keyboard.press('Enter');
}

test('people sign on at CAS, and logging out there or here ends both sessions', async ({
  browser,
}) => {
  test.skip(!hasParts('cas'), 'The CAS server is not installed');
  test.setTimeout(DEMO_TIMEOUT_MS);
  const PORT = String(await freePort());
  const origin = `http://127.0.0.1:${PORT}`;
  const cas = await startCasServer(origin, ['staff', 'visitor']);
  const demo = await startOwnDemo({
    env: { PORT, HRM_SSO: 'cas', HRM_SSO_CAS_URL: cas.url },
  });
  const newPage = async () =>
    (await browser.newContext({ baseURL: `${origin}${BASE_PATH}/`, locale: 'zh-CN' })).newPage();
  const [page, elsewhere] = [await newPage(), await newPage()];
  const atCas = new RegExp(`^${cas.url}/login`);
  try {
    for (const one of [page, elsewhere]) {
      await one.goto('meeting/record?recordTag=a');
      await signOnAs(one, 'staff');
      await expect(one).toHaveURL('meeting/record?recordTag=a');
      await expect(one.getByRole('button', { name: '账号：叶小雪' })).toBeVisible();
    }

    await (await page.context().newPage()).goto(`${cas.url}/logout`);
    await expect
      .poll(async () => (await (await page.request.get('hrmserver/sysUser')).json()).errno)
      .toBe(501);
    expect(await callAs(elsewhere, 'GET', '/sysUser')).toMatchObject({ loginName: 'staff' });

    await elsewhere.getByRole('button', { name: /^账号：/ }).click();
    await elsewhere.getByRole('menuitem', { name: '退出登录' }).click();
    await expect(elsewhere).toHaveURL('login');
    await elsewhere.goto('index');
    await expect(elsewhere).toHaveURL(atCas);

    await signOnAs(elsewhere, 'visitor');
    await expect(elsewhere).toHaveURL('bind');
    await field(elsewhere, '登录名').fill('manager');
    await field(elsewhere, '密码').fill(DEMO_PASSWORD);
    await elsewhere.keyboard.press('Enter');
    await expect(elsewhere.getByRole('button', { name: '账号：周远山' })).toBeVisible();
  } finally {
    await Promise.all([page, elsewhere].map((one) => one.context().close()));
    await demo.stop();
    await cas.stop();
  }
});
