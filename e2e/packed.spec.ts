import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startService } from '@/testing/service';
import { browserTest as test, callAs, expect, signIn } from './fixtures';

function npm(cwd: string, ...args: string[]) {
  // What the outer `npm run` exports would point the inner npm back at the checkout.
  const env = { ...process.env, npm_config_local_prefix: undefined };
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, env, stdio: ['ignore', 'ignore', 2] });
}

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(path.join(tmpdir(), 'hrm-packed-'))));
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

test('the packed product installs outside the checkout and serves the inbox', async ({
  browser,
}) => {
  test.setTimeout(600_000);
  npm('.', 'pack', `--pack-destination=${folder}`);
  const tarball = path.join(folder, readdirSync(folder)[0]!);
  npm(
    folder,
    'install',
    '--global',
    `--prefix=${folder}`,
    '--prefer-offline',
    '--no-audit',
    tarball,
  );

  const hrm = path.join(folder, 'bin/hrm');
  expect(execFileSync(hrm, ['--version'], { encoding: 'utf8' })).toMatch(/^\d+\.\d+\.\d+/);

  const demo = await startService('demo', { program: [hrm] });
  try {
    const page = await browser.newPage({ baseURL: `${demo.origin}/hrm/web/` });
    await signIn(page, 'hr');
    const [{ tableName }] = await callAs(page, 'GET', '/emailInfo/userEmailList');
    const { list } = await callAs(page, 'POST', '/moduleTab/emailDataList', { tableName });

    await page.goto('emailIndex');
    await page.getByText(list[0].subject).first().click();
    await expect(page.getByRole('dialog')).toContainText(list[0].fromUserAddr);
  } finally {
    await demo.stop();
  }
});
