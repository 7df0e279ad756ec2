// `npm run docs:pictures`: retakes the screenshots of the guides, from a demo of its own.
import { fileURLToPath } from 'node:url';
import { chromium, expect, type Browser, type Page } from '@playwright/test';
import sharp from 'sharp';
import { LOCALE_COOKIE } from '../lib/client/i18n';
import { BASE_PATH } from '../lib/common/paths';
import { findChromium } from './parts';
import { DEMO_PASSWORD, startService } from './service';

interface Picture {
  /** Its file is named after the account and this. */
  name: string;
  account: string;
  address: string;
  /** The text of a row or card to open there. */
  opens?: string;
  /** Text that is on screen once it is complete. */
  shows: string;
}

const PICTURES: Picture[] = [
  { name: 'home', account: 'staff', address: 'index', shows: 'Other systems' },
  { name: 'requests', account: 'staff', address: 'approve/start', shows: 'Overtime' },
  {
    name: 'request',
    account: 'manager',
    address: 'approve/center',
    opens: 'Business trip',
    shows: 'Timeline',
  },
  {
    name: 'new-hire',
    account: 'hr',
    address: 'organization/entries',
    opens: 'To review',
    shows: 'Their form',
  },
  {
    name: 'plan',
    account: 'hr',
    address: 'organization/evaluationPlan',
    opens: 'Writing',
    shows: 'Expected',
  },
  { name: 'board', account: 'recruiter', address: 'job/candidates', shows: 'Repeat' },
  {
    name: 'candidate',
    account: 'recruiter',
    address: 'job/candidates',
    opens: '何假设',
    shows: 'About the opening',
  },
  {
    name: 'review',
    account: 'finance',
    address: 'financeApprove/reimbursement',
    shows: 'Buyer on invoices',
  },
  {
    name: 'run',
    account: 'payroll',
    address: 'pay/runs',
    opens: 'Calculated',
    shows: 'Beside last month',
  },
  { name: 'accounts', account: 'admin', address: 'system/user', shows: 'Reset link' },
];

const textOn = (page: Page, text: string) =>
  page.getByRole('main').getByText(text, { exact: true }).filter({ visible: true }).first();

/** Gives the screen once nothing is loading and it has stopped changing, as a PDF does last. */
async function settle(page: Page) {
  await page.waitForLoadState('networkidle');
  await expect(page.locator('main [role=progressbar]:not([aria-valuenow])')).toHaveCount(0);
  const shoot = () =>
    page.screenshot({ animations: 'disabled', style: '[data-notifications] { display: none }' });
  let last: Buffer = Buffer.alloc(0);
  const isUnchanged = async () => {
    const before = last;
    last = await shoot();
    return last.equals(before);
  };
  await expect.poll(isUnchanged, { intervals: [500], timeout: 30_000 }).toBe(true);
  return last;
}

async function take(browser: Browser, origin: string, picture: Picture) {
  const page = await browser.newPage({
    baseURL: `${origin}${BASE_PATH}/`,
    viewport: { width: 1280, height: 760 },
    reducedMotion: 'reduce',
  });
  await page.context().addCookies([{ name: LOCALE_COOKIE, value: 'en', url: origin }]);
  await page.request.post('hrmserver/sysUser/login', {
    data: { loginName: picture.account, password: DEMO_PASSWORD },
    headers: { origin },
  });
  await page.goto(picture.address);
  if (picture.opens) {
    await settle(page);
    // A pop-up may lie over it.
    await textOn(page, picture.opens).dispatchEvent('click');
  }
  await textOn(page, picture.shows).waitFor();
  const file = `docs/images/${picture.account}-${picture.name}.png`;
  const { size } = await sharp(await settle(page))
    .png({ palette: true, dither: 0 })
    .toFile(fileURLToPath(new URL(`../${file}`, import.meta.url)));
  console.log(`${file}  ${Math.round(size / 1000)} kB`);
  await page.close();
}

const browser = await chromium.launch({ executablePath: findChromium() });
const demo = await startService('demo');
try {
  for (const picture of PICTURES) await take(browser, demo.origin, picture);
} finally {
  await Promise.all([browser.close(), demo.stop()]);
}
