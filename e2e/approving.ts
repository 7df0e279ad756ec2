import type { Locator, Page } from '@playwright/test';
import { expect } from './fixtures';
import { button } from './screens';

export async function choose(page: Page, control: Locator, option: string, typed = false) {
  await (typed ? control.fill(option) : control.click());
  await page.getByRole('option', { name: option }).first().click();
}

export const select = (page: Page, name: string) =>
  page.getByRole('combobox', { name, exact: true });
export const timeline = (page: Page) => page.getByRole('list', { name: '审批记录' });

export async function act(page: Page, action: string, comment: string) {
  await button(page, action).click();
  const dialog = page.getByRole('dialog', { name: action, exact: true });
  await dialog.getByRole('textbox').fill(comment);
  await dialog.getByRole('button', { name: action, exact: true }).click();
  await expect(timeline(page)).toContainText(comment);
}

/** A journey's own notices repeat the names and words that it looks for. */
export async function closeNoticesAsTheyCome(page: Page) {
  const closers = page.getByRole('status').getByRole('button', { name: '关闭', exact: true });
  await page.addLocatorHandler(
    closers.first(),
    () => closers.evaluateAll((all) => all.forEach((one) => (one as HTMLElement).click())),
    { noWaitAfter: true },
  );
}
