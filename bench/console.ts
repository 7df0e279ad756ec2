import type { Browser } from 'playwright';
import { INBOX_BUDGET_KB, weighPage } from '@/testing/page-weight';
import { startService } from '@/testing/service';
import { coldPage, launchBrowser, timeClick, timeLoad } from './browser';
import { percentile, type Figure } from './figure';

const ROUNDS = 7;
const NEWEST_MAIL = '年度员工体检排期';

type Round = Record<'firstRow' | 'grid' | 'weight' | 'firstVisit' | 'back', number>;

async function round(browser: Browser, origin: string): Promise<Round> {
  const page = await coldPage(browser, origin, 'admin');
  const weigh = weighPage(page);
  const [firstRow = NaN, grid = NaN] = await timeLoad(page, 'receive/personnel', NEWEST_MAIL, [
    '[role=row]',
    '[role=grid] [role=row]',
  ]);
  await page.waitForLoadState('networkidle');
  const weight = await weigh();

  const menu = page.getByRole('navigation', { name: '主菜单' });
  const accounts = menu.getByRole('link', { name: '账号管理' });
  if (!(await accounts.isVisible()))
    await menu.getByRole('button', { name: '系统管理', exact: true }).click();
  const firstVisit = await timeClick(page, accounts, 'shen.xinghe');
  await page.getByRole('grid').getByText('shen.xinghe').first().waitFor();

  const inboxTab = page.getByRole('navigation', { name: '已打开的页面' }).getByText('收件箱');
  const back = await timeClick(page, inboxTab, NEWEST_MAIL);
  await page.context().close();
  return { firstRow, grid, weight, firstVisit, back };
}

/** The demo's console in Chromium, each round with an empty cache. */
export async function consoleSpeed(): Promise<Figure[]> {
  const demo = await startService('demo');
  const browser = await launchBrowser();
  try {
    // The first round also loads the portal's own code, which a running service has long done.
    await round(browser, demo.origin);
    const rounds: Round[] = [];
    for (let count = 0; count < ROUNDS; count++) rounds.push(await round(browser, demo.origin));
    const median = (key: keyof Round): number =>
      percentile(
        rounds.map((measured) => measured[key]),
        50,
      );
    return [
      {
        name: "Cold load to the inbox's first row",
        value: median('firstRow'),
        unit: 'ms',
        target: 1000,
      },
      { name: 'Cold load to the grid in its place', value: median('grid'), unit: 'ms' },
      {
        name: 'Gzipped script and style for the inbox',
        value: median('weight'),
        unit: 'kB',
        target: INBOX_BUDGET_KB,
      },
      { name: 'First visit to another list', value: median('firstVisit'), unit: 'ms', target: 300 },
      { name: 'Return to an open tab', value: median('back'), unit: 'ms', target: 100 },
    ];
  } finally {
    await browser.close();
    await demo.stop();
  }
}
