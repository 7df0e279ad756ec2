import type { Page } from '@playwright/test';
import { callAs, DEMO_PASSWORD, expect, signIn, test } from './fixtures';
import {
  addAccount,
  button,
  field,
  logOut,
  mailboxesOf,
  mailText,
  open,
  row,
  submitSignIn,
  unique,
} from './screens';

async function choosePassword(page: Page, password: string, repeat = password) {
  await field(page, '新密码').fill(password);
  await field(page, '确认新密码').fill(repeat);
  await page.getByRole('button', { name: /^(设置|修改)密码$/ }).click();
}

test('a password sign-in returns to the address asked for, and the name is remembered', async ({
  page,
}) => {
  await page.goto('system/user?keyword=staff');
  await expect(page).toHaveURL(/\/login$/);
  await button(page, '登录').click();
  await expect(field(page, '登录名')).toHaveAccessibleDescription('不能为空');

  await submitSignIn(page, 'admin', 'not the password');
  await expect(page.locator('form').getByRole('alert')).toContainText('密码');
  await submitSignIn(page, 'admin', DEMO_PASSWORD);
  await expect(page).toHaveURL(/\/system\/user\?keyword=staff$/);
  await expect(row(page, 'staff')).toBeVisible();

  await logOut(page);
  await expect(field(page, '登录名')).toHaveValue('admin');
});

test('a session that has ended leads to sign-in and back', async ({ page }) => {
  await signIn(page, 'admin');
  await open(page, 'system/user?status=active');
  await expect(row(page, 'admin')).toContainText('正常');
  await page.context().clearCookies();
  await button(page, '刷新').click();
  await expect(page).toHaveURL(/\/login$/);
  await submitSignIn(page, 'admin', DEMO_PASSWORD);
  await expect(page).toHaveURL(/\/system\/user\?status=active$/);
});

test('a forgotten password is set by a mailed link that works once, and then changed', async ({
  page,
  context,
}) => {
  const { loginName, name } = await addAccount(page, { email: `${unique()}@outside.example` });
  await context.clearCookies();
  await page.goto('login');
  await page.getByRole('link', { name: '忘记密码？' }).click();
  await field(page, '登录名或邮箱').fill(loginName);
  await button(page, '发送链接').click();
  await expect(page.getByRole('heading', { name: '请查收邮件' })).toBeVisible();

  // Mail for an address outside the company lands in the demo's catch-all mailbox.
  await signIn(page, 'admin');
  let address = '';
  await expect(async () => {
    for (const { tableName } of await mailboxesOf(page)) {
      const { list } = await callAs(page, 'POST', '/moduleTab/emailDataList', {
        tableName,
        fullSearch: name,
      });
      if (list[0]) address = `receive/${tableName}?id=${list[0].id}`;
    }
    expect(address).not.toBe('');
  }).toPass();
  await open(page, address);
  const link = (await mailText(page).getByRole('link').getAttribute('href'))!;
  await logOut(page);

  await page.goto(link.replace('/resetPassword', '/forgetPwdToReset'));
  await expect(page.getByText(`你的登录名是 ${loginName}`)).toBeVisible();
  await page.goto(link);
  await expect(page.getByText(`你的登录名是 ${loginName}`)).toBeVisible();
  await choosePassword(page, 'first tall lantern', 'first tall lanterm');
  await expect(field(page, '确认新密码')).toHaveAccessibleDescription('两次输入的密码不一致');
  await choosePassword(page, 'first tall lantern');
  await expect(page.getByRole('heading', { name: '密码已设置' })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole('heading', { name: '链接无法使用' })).toBeVisible();

  await page.goto('login');
  await submitSignIn(page, loginName, 'first tall lantern');
  await expect(page).toHaveURL(/\/index$/);
  await page.getByRole('button', { name: `账号：${name}` }).click();
  await page.getByRole('menuitem', { name: '修改密码' }).click();
  await field(page, '当前密码').fill('not the password');
  await choosePassword(page, 'second tall lantern');
  await expect(field(page, '当前密码')).toHaveAttribute('aria-invalid', 'true');
  await field(page, '当前密码').fill('first tall lantern');
  await button(page, '修改密码').click();
  await expect(page.getByText('密码已修改')).toBeVisible();

  await logOut(page);
  await submitSignIn(page, loginName, 'second tall lantern');
  await expect(page).toHaveURL(/\/index$/);
});
