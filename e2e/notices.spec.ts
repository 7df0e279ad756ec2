import type { Page } from '@playwright/test';
import { expect, signIn, test } from './fixtures';
import { graveViolations } from './inspect';
import { button, mailText, open } from './screens';

const carousel = (page: Page) => page.getByRole('region', { name: '公告' });
const [FIRST, SECOND, LINK] = [
  '办公网络将于本周晚间维护',
  '年度体检开始报名',
  '新版员工手册已发布',
];

test.beforeEach(({ page }) => signIn(page, 'staff'));

test('notices turn every 2 s, and rest for the pointer, the keyboard and reduced motion', async ({
  page,
}) => {
  await page.clock.install();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, '404');
  await expect(carousel(page)).toHaveText(FIRST);
  await page.clock.pauseAt(Date.now() + 10_000);
  const afterOneTurn = async (title: string) => {
    await page.clock.runFor(2000);
    await expect(carousel(page)).toHaveText(title);
  };
  await afterOneTurn(FIRST);

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await afterOneTurn(SECOND);
  await carousel(page).hover();
  await afterOneTurn(SECOND);
  await page.mouse.move(600, 600);
  await afterOneTurn(LINK);
  await expect(carousel(page).getByRole('link')).toHaveAttribute('target', '_blank');

  await button(page, '全部公告').focus();
  await page.keyboard.press('Tab');
  await afterOneTurn(LINK);
  await page.getByRole('main').focus();
  await afterOneTurn(FIRST);
  await button(page, FIRST).click();
  await page.clock.resume();
  await expect(mailText(page)).toContainText('更换核心交换机');
});

test('a phone lists them, and shows one in a frame that runs no script', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open(page, 'index');
  await button(page, '全部公告').click();
  const items = page.getByRole('menuitem');
  await expect(items).toContainText([FIRST, SECOND, LINK]);
  await expect(items.last()).toHaveAttribute('href', /^https:.*\/handbook$/);
  expect(await graveViolations(page)).toEqual([]);

  await items.nth(1).click();
  const dialog = page.getByRole('dialog', { name: SECOND });
  await expect(mailText(page)).toContainText('当天请空腹');
  await expect(dialog.locator('iframe')).toHaveAttribute('sandbox', /^(?!.*allow-scripts)/);
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
});
