import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { act, timeline } from './approving';
import { expect, signIn } from './fixtures';
import { button, field, open } from './screens';

/** Gives the signer's next unread mail with this in its subject. */
export type NextMail = (subject: string) => Promise<{ link: string; code: string }>;

export const statusOf = (page: Page) =>
  page.getByRole('main').getByRole('heading', { level: 1 }).locator('+ span');

/** On a draft's page. Resolves to that page's address. */
export async function submitDraft(page: Page) {
  await expect(
    page.getByRole('document', { name: '草稿预览' }).locator('canvas').first(),
  ).toBeVisible();
  await button(page, '提交审批').click();
  await page.getByRole('dialog').getByRole('button', { name: '提交审批' }).click();
  await expect(timeline(page)).toBeVisible();
  return /contract\/details\/\d+/.exec(page.url())![0];
}

/** It goes to the person's manager. Approval mails the link. */
export async function approveContract(page: Page, address: string, approver = 'manager') {
  await signIn(page, approver);
  await open(page, address);
  await act(page, '同意', '同意签订');
  await expect(statusOf(page)).toHaveText('待签署');
}

/** `signer` needs no session. The subject is `请签署` for a link to sign, and `已盖章` for the sealed file. */
export async function openByLink(signer: Page, nextMail: NextMail, subject = '请签署') {
  await signer.goto((await nextMail(subject)).link);
  await button(signer, '发送验证码').click();
  await field(signer, '验证码').fill((await nextMail('您的验证码')).code);
  await button(signer, '打开文件').click();
  await expect(signer.getByRole('document').locator('canvas').first()).toContainText('编号');
}

export async function signOnPad(signer: Page) {
  const pad = signer.getByRole('img', { name: '签名板' });
  await pad.hover({ position: { x: 30, y: 40 } });
  const { x, y } = (await pad.boundingBox())!;
  await signer.mouse.down();
  for (const [across, down] of [
    [90, 120],
    [130, 30],
    [220, 100],
  ] as const)
    await signer.mouse.move(x + across, y + down, { steps: 3 });
  await signer.mouse.up();
  await button(signer, '确认签署').click();
  await expect(signer.getByText('您已签署')).toBeVisible();
}

export async function signByLink(signer: Page, nextMail: NextMail) {
  await openByLink(signer, nextMail);
  await signOnPad(signer);
}

/** The demo's seals are those of its Beijing entity. */
export async function sealContract(page: Page, address: string, keeper = 'wu.qingsong') {
  await signIn(page, keeper);
  await open(page, address);
  await button(page, '盖章').click();
  await page.getByRole('dialog').getByRole('button', { name: '盖章' }).click();
  await expect(statusOf(page)).toHaveText(/履行中|待生效|已完成/);
}

/** The sealed PDF, by the link that was mailed once it was sealed. */
export async function fetchSealed(signer: Page, nextMail: NextMail) {
  await openByLink(signer, nextMail, '已盖章');
  const download = signer.waitForEvent('download');
  await signer.getByRole('link', { name: '下载' }).click();
  return readFile(await (await download).path());
}
