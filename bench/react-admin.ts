import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Locator } from 'playwright';
import { ROOT } from '@/cli/checkout/project.mjs';
import { runStep } from '@/cli/checkout/run-step.mjs';
import { freePort } from '@/testing/network';
import { startNginx } from '@/testing/nginx';
import { weighPage } from '@/testing/page-weight';
import { coldPage, settle, timeClick, timeLoad } from './browser';

const FOLDER = join(ROOT, 'bench/react-admin');

export type BaselineRound = Record<'firstRow' | 'weight' | 'firstVisit' | 'back', number>;

export interface Baseline {
  round(browser: Browser, mail: string, account: string): Promise<BaselineRound>;
  stop(): Promise<void>;
}

/** Builds the react-admin app, and has nginx serve it compressed, with its calls going to `portal`. */
export async function startBaseline(portal: string): Promise<Baseline> {
  const steps = [
    ['npm', 'ci', '--silent', '--prefer-offline'],
    ['npx', 'vite', 'build', '--logLevel=error'],
  ];
  for (const step of steps)
    if (!(await runStep(step, { cwd: FOLDER }))) throw new Error(`${step.join(' ')} failed`);
  await compress(join(FOLDER, 'dist/assets'));

  const port = await freePort();
  const nginx = await startNginx(
    `server {
      listen 127.0.0.1:${port};
      root ${FOLDER}/dist;
      types { text/html html; text/javascript js; }
      gzip_static on;
      location /hrmserver/ {
        proxy_pass ${portal};
        proxy_http_version 1.1;
        proxy_set_header Origin ${portal};
      }
    }`,
    port,
  );
  return {
    stop: nginx.stop,
    async round(browser, mail, account) {
      // The session's cookie holds for every port of its host.
      const page = await coldPage(browser, portal, 'admin');
      const weigh = weighPage(page);
      const address = `http://127.0.0.1:${port}/#/inbox`;
      const [firstRow = NaN] = await timeLoad(page, address, mail, ['tr']);
      await page.waitForLoadState('networkidle');
      const weight = await weigh();
      const entry = (name: string): Locator => page.getByRole('menuitem', { name });
      const firstVisit = await timeClick(page, entry('Accounts'), account);
      await settle(page);
      const back = await timeClick(page, entry('Inboxes'), mail);
      await page.context().close();
      return { firstRow, weight, firstVisit, back };
    },
  };
}

/** Beforehand, so that no load waits for it. */
async function compress(folder: string): Promise<void> {
  for (const name of await readdir(folder))
    await writeFile(join(folder, `${name}.gz`), gzipSync(await readFile(join(folder, name))));
}
