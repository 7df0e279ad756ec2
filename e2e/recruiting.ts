import type { Page } from '@playwright/test';
import { samplePdf } from '@/hrmserver/demo/sample-files';
import { dayAfter } from '@/lib/common/days';
import { formatTime } from '@/lib/common/company-time';
import { choose, select } from './approving';
import { expect } from './fixtures';
import { button, field, open } from './screens';

/** A day of the demo company's calendar, so many days from today. */
export const inDays = (count: number) =>
  dayAfter(formatTime(new Date(), 'Asia/Shanghai').slice(0, 10), count);

export const part = (page: Page, name: string) =>
  page.getByRole('main').getByRole('region', { name, exact: true });

/** As a recruiter. Leaves the candidate's page open, and resolves to its address. */
export async function addCandidate(
  page: Page,
  who: { name: string; email: string; mobile: string; opening?: string },
) {
  const { name, email, mobile, opening = '后端工程师' } = who;
  const dialog = page.getByRole('dialog', { name: '添加候选人' });
  await open(page, 'job/candidates');
  await button(page, '添加候选人').click();
  await field(page, '姓名').fill(name);
  await choose(page, select(page, '应聘职位'), opening);
  await field(page, '邮箱').fill(email);
  await field(page, '手机号').fill(mobile);
  const buffer = samplePdf(`${name}的简历`, '示例大学 本科');
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: '简历.pdf', mimeType: 'application/pdf', buffer });
  await expect(dialog.getByRole('link', { name: '简历.pdf' })).toBeVisible();
  await button(page, '保存').click();
  await expect(page.getByRole('heading', { name, level: 1 })).toBeVisible();
  return `job/interviewerInfo${new URL(page.url()).search}`;
}

/** Sends the letter that has opened, once it says this and has no blank. */
export async function sendLetter(page: Page, says: string | RegExp) {
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(says);
  await expect(button(page, '发送')).toBeVisible();
  await expect(dialog).not.toContainText('【');
  await button(page, '发送').click();
  await button(page, '确定').click();
  await expect(dialog).toHaveCount(0);
}

/** On the candidate's page: three years with three months' probation, on the opening's other terms. */
export async function makeOffer(
  page: Page,
  { startDate = inDays(0), wage = '20000', probationWage = '18000' } = {},
) {
  await button(page, '拟定录用').click();
  await field(page, '入职日期').fill(startDate);
  await button(page, '3 年').click();
  await field(page, '试用期（月）').fill('3');
  await field(page, '月薪（元）').fill(wage);
  await field(page, '试用期月薪（元）').fill(probationWage);
  await field(page, '答复期限').fill(inDays(0));
  await button(page, '保存').click();
  await sendLetter(page, `报到日期：${startDate}`);
  await expect(part(page, '记录')).toContainText('录用通知');
}

/** On the candidate's page. It mails them the link to their joining form. */
export async function recordAcceptance(page: Page) {
  await button(page, '登记接受').click();
  await page.getByRole('dialog').getByRole('button', { name: '登记接受' }).click();
  await expect(part(page, '录用条件')).toContainText('已邀请');
}
