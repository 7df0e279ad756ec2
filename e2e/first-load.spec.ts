import { INBOX_BUDGET_KB, weighPage } from '@/testing/page-weight';
import { callAs, expect, signIn, test } from './fixtures';
import { watch } from './inspect';
import { eml, menuOf, open, row, unique } from './screens';

test('the inbox shows its rows before any script has arrived', async ({ page }) => {
  await signIn(page, 'recruiter');
  await page.route('**/*.js', (route) => route.abort());
  await page.goto('receive/jobs?fromUserName=李四');
  await expect(page.getByRole('heading', { name: '招聘邮箱' })).toBeVisible();
  await expect(page.getByRole('row').filter({ hasText: '应聘' })).toHaveText([/产品设计师/]);
  // The root layout relies on this name to keep React from holding the rows back.
  expect(await page.content()).toContain('typeof $RT');
});

for (const width of [1440, 390]) {
  test(`at ${width} px, a row that is clicked before its script has arrived opens then`, async ({
    page,
  }) => {
    await signIn(page, 'recruiter');
    await page.setViewportSize({ width, height: 800 });
    let release = () => {};
    const clicked = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/*.js', (route) => clicked.then(() => route.continue()));
    await page.goto('receive/jobs?fromUserName=张三', { waitUntil: 'commit' });
    await page
      .getByRole('main')
      .getByText('张三', { exact: true })
      .locator('visible=true')
      .first()
      .click();
    release();
    await expect(page.getByRole('dialog')).toContainText('张三的简历.pdf');
  });
}

test('the browser does not wait for a call for what came with the page, which stays text', async ({
  page,
  demo,
}) => {
  await signIn(page, 'payroll');
  const subject = '</script><script>document.title="run"</script><!--';
  const multipart = { tableName: 'payroll', file: eml({ subject }) };
  await page.request.post('hrmserver/moduleTab/importEml', {
    multipart,
    headers: { origin: demo.origin },
  });

  const asked: string[] = [];
  const errors: string[] = [];
  page.on('request', (request) => {
    if (!request.headers()['x-hrm-background']) asked.push(new URL(request.url()).pathname);
  });
  page.on('pageerror', (error) => errors.push(error.message));
  // The list is asked for again once the channel has opened. Here that is never answered.
  await page.route('**/emailDataList', () => undefined);
  await open(page, 'receive/payroll');
  await expect(row(page, subject)).toBeVisible();
  expect(asked.filter((path) => /sysUser$|getRouters/.test(path))).toEqual([]);
  expect(errors).toEqual([]);
});

test('fetching the page of a message does not mark it read', async ({ page }) => {
  await signIn(page, 'finance');
  const unread = () =>
    callAs(page, 'POST', '/moduleTab/emailDataList', { tableName: 'finance', isRead: 0 });
  const before = await unread();
  expect((await page.request.get(`receive/finance?id=${before.list[0].id}`)).ok()).toBe(true);
  expect((await unread()).total).toBe(before.total);
});

test(`using the inbox takes at most ${INBOX_BUDGET_KB} kB of gzipped script and style`, async ({
  page,
}) => {
  await signIn(page, 'hr');
  const weigh = weighPage(page);
  await open(page, 'receive/personnel');
  await page.getByRole('searchbox').fill('在职证明');
  await expect(row(page, '年度员工体检排期')).toBeHidden();
  await expect(row(page, '申请开具在职证明')).toBeVisible();
  await page.waitForLoadState('networkidle');
  const weight = await weigh();
  // React, Next and the grid alone come to more than this, so a smaller count has missed them.
  expect(weight).toBeGreaterThan(250);
  expect(weight).toBeLessThanOrEqual(INBOX_BUDGET_KB);
});

test('what came with the page stays on it while its script arrives', async ({ page }) => {
  await signIn(page, 'manager');
  await page.addInitScript(() => {
    const seen = new Set<Element>();
    Object.assign(window, { seen });
    new MutationObserver(() => {
      const link = document.querySelector('main a[href$="approve/center"]');
      if (link) seen.add(link);
    }).observe(document, { subtree: true, childList: true });
  });
  await open(page, 'index');
  await page.waitForFunction(() =>
    [...(window as any).seen].some((link) => Object.keys(link).length > 0),
  );
  expect(await page.evaluate(() => (window as any).seen.size)).toBe(1);
});

test('a screen whose script comes late takes over its HTML, and then shows what has changed meanwhile', async ({
  page,
  browser,
  baseURL,
}) => {
  const colleague = await browser.newPage({ baseURL });
  await signIn(colleague, 'staff');
  const { list } = await callAs(colleague, 'GET', '/approvalKind/open');
  const kindId = list.find(({ name }: any) => /加班|Overtime/.test(name)).id;
  const values = { day: '2030-01-04', hours: '2', reason: `值守${unique()}` };
  await signIn(page, 'manager');
  const { todo, returned } = await callAs(page, 'GET', '/approval/counts');

  const { faults } = watch(page);
  let change: Promise<{ id: number }> | undefined;
  await page.route('**/_next/static/**/*.js', async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('/approval/approveMany')) {
      await (change ??= callAs(colleague, 'POST', '/approval/submit', { kindId, values }));
      const entry = menuOf(page).getByRole('link', { name: '审批中心' });
      await expect(entry).toContainText(String(todo + returned + 1));
    }
    await route.fulfill({ response });
  });
  await open(page, 'approve/center');
  await expect(row(page, values.reason)).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  expect(faults).toEqual([]);
  await callAs(colleague, 'POST', '/approval/withdraw', await change);
  await colleague.close();
});
