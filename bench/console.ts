import type { Browser } from 'playwright';
import { INBOX_BUDGET_KB, weighPage } from '@/testing/page-weight';
import { startService } from '@/testing/service';
import { coldPage, launchBrowser, settle, timeClick, timeLoad } from './browser';
import { percentile, type Figure } from './figure';
import { startBaseline, type BaselineRound } from './react-admin';

const ROUNDS = 7;
const NEWEST_MAIL = '年度员工体检排期';
const AN_ACCOUNT = 'shen.xinghe';

type Round = BaselineRound & { grid: number };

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
  const firstVisit = await timeClick(page, accounts, AN_ACCOUNT);
  await page.getByRole('grid').getByText(AN_ACCOUNT).first().waitFor();
  await settle(page);

  const inboxTab = page.getByRole('navigation', { name: '已打开的页面' }).getByText('收件箱');
  const back = await timeClick(page, inboxTab, NEWEST_MAIL);
  await page.context().close();
  return { firstRow, grid, weight, firstVisit, back };
}

const medianOf =
  <Key extends string>(rounds: Record<Key, number>[]) =>
  (key: Key): number =>
    percentile(
      rounds.map((measured) => measured[key]),
      50,
    );

/** The demo's console in Chromium, and react-admin in turn with it, each round with an empty cache. */
export async function consoleSpeed(): Promise<Figure[]> {
  const demo = await startService('demo');
  const baseline = await startBaseline(demo.origin);
  const browser = await launchBrowser();
  try {
    const [ours, others]: [Round[], BaselineRound[]] = [[], []];
    for (let count = 0; count <= ROUNDS; count++) {
      ours.push(await round(browser, demo.origin));
      others.push(await baseline.round(browser, NEWEST_MAIL, AN_ACCOUNT));
    }
    // The first round also loads the portal's own code, which a running service has long done.
    const [median, theirs] = [medianOf(ours.slice(1)), medianOf(others.slice(1))];
    const against = (name: string, key: keyof BaselineRound, target: number): Figure => ({
      name: `${name}, against react-admin`,
      value: median(key) / theirs(key),
      unit: 'times',
      target,
    });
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
      { name: 'react-admin: cold load to the first row', value: theirs('firstRow'), unit: 'ms' },
      { name: 'react-admin: gzipped script', value: theirs('weight'), unit: 'kB' },
      { name: 'react-admin: first visit to another list', value: theirs('firstVisit'), unit: 'ms' },
      { name: 'react-admin: return to a visited list', value: theirs('back'), unit: 'ms' },
      against('Cold load', 'firstRow', 0.7),
      against('Return to a visited list', 'back', 0.35),
    ];
  } finally {
    await browser.close();
    await baseline.stop();
    await demo.stop();
  }
}
