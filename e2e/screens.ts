import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { callAs, expect, signIn } from './fixtures';

export const unique = () => randomUUID().slice(0, 8);

export const menuOf = (page: Page) => page.getByRole('navigation', { name: '主菜单' });
export const tabsOf = (page: Page) => page.getByRole('navigation', { name: '已打开的页面' });
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
export const mailText = (page: Page) => page.frameLocator('iframe:visible').locator('body');

/** A row of the grid, which takes the place of the plain rows once its script has come. */
export const row = (page: Page, text: string) =>
  page.getByRole('grid').getByRole('row').filter({ hasText: text });

/** A long menu, as an administrator's becomes with one more mailbox, begins folded. */
export async function unfoldMenu(page: Page) {
  const folded = menuOf(page).locator('li > button[aria-expanded=false]');
  while ((await folded.count()) > 0) await folded.first().click();
}

/** A screen's script comes after the shell's. Until then its controls are the server's, and do nothing. */
export async function screenIsLive(page: Page, part = 'main') {
  await page.waitForFunction(
    (within) =>
      [...document.querySelectorAll(`${within} :is(button, input, textarea)`)].every((control) =>
        Object.keys(control).some((key) => key.startsWith('__reactProps')),
      ),
    part,
  );
}

/** Opens a page of the console, and waits for the shell, which records the visit, and the screen. */
export async function open(page: Page, address: string) {
  const visit = page.waitForRequest(/\/sysOperLog$/);
  await page.goto(address);
  await visit;
  await screenIsLive(page);
}

export async function submitSignIn(page: Page, loginName: string, password: string) {
  await field(page, '登录名').fill(loginName);
  await field(page, '密码').fill(password);
  await button(page, '登录').click();
}

export async function askToLogOut(page: Page) {
  const account = page.getByRole('button', { name: /^账号：/ });
  await account.waitFor();
  await screenIsLive(page, 'header');
  await account.click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
}

export async function logOut(page: Page) {
  await askToLogOut(page);
  await expect(page).toHaveURL(/\/login$/);
}

export async function mailboxesOf(page: Page): Promise<any[]> {
  return callAs(page, 'GET', '/emailInfo/userEmailList');
}

/** Leaves the administrator signed in. */
export async function addAccount(page: Page, fields = {}) {
  await signIn(page, 'admin');
  const loginName = `user-${unique()}`;
  const account = { loginName, name: `测试${loginName}`, ...fields };
  const { id } = await callAs(page, 'POST', '/sysUser/create', account);
  return { id, ...account };
}

export function eml({ from = 'someone@outside.example', subject = '', html = '<p>你好</p>' }) {
  const headers = [
    `From: ${from}`,
    'To: hr@corp.test',
    `Subject: =?UTF-8?B?${Buffer.from(subject).toString('base64')}?=`,
    `Message-ID: <${unique()}@outside.example>`,
    `Date: ${new Date().toUTCString()}`,
    'Content-Type: text/html; charset=utf-8',
  ];
  const buffer = Buffer.from([...headers, '', html].join('\r\n'));
  return { name: `${unique()}.eml`, mimeType: 'message/rfc822', buffer };
}
