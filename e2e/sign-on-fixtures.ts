import type { Page } from '@playwright/test';
import { unsealData } from 'iron-session';
import { BASE_PATH } from '@/lib/common/paths';
import { freePort } from '@/testing/network';
import { startOidcProvider, type TestProvider } from '@/testing/oidc-provider';
import { type Service } from '@/testing/service';
import { browserTest, DEMO_TIMEOUT_MS, signIn } from './fixtures';
import { startOwnDemo } from './own-demo';

const SESSION_SECRET = 'the-session-secret-of-these-journeys';

interface SignOnDemo extends Service {
  provider: TestProvider;
  tokenIn(sealedCookie: string): Promise<string>;
}

async function tokenIn(sealedCookie: string) {
  const sealed: any = await unsealData(sealedCookie, { password: SESSION_SECRET });
  return sealed.content.token;
}

/** A demo company behind a real OpenID provider. `admin` is a second browser, signed in. */
export const test = browserTest.extend<{ admin: Page }, { signOnDemo: SignOnDemo }>({
  signOnDemo: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, provide) => {
      const PORT = String(await freePort());
      const provider = await startOidcProvider(`http://127.0.0.1:${PORT}`);
      const env = { ...provider.env, PORT, HRM_SESSION_SECRET: SESSION_SECRET };
      const service = await startOwnDemo({ env });
      await provide({ ...service, provider, tokenIn });
      await service.stop();
      await provider.stop();
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ signOnDemo }, provide) => provide(`${signOnDemo.origin}${BASE_PATH}/`),
  admin: async ({ browser }, provide) => {
    const page = await browser.newPage();
    await signIn(page, 'admin');
    await provide(page);
    await page.close();
  },
});

/** Fills in the provider's page. */
export async function signOnAs(page: Page, account: string) {
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Continue' }).click();
}

/** Gives a function that returns, as one text, all that the page has sent, received and stored. */
export function watchBrowser(page: Page) {
  const seen: unknown[] = [];
  page.on('request', (request) => seen.push(request.url(), request.postData()));
  page.on('requestfinished', (request) => {
    const response = request.response();
    seen.push(
      request.allHeaders(),
      response.then((reply) => reply!.allHeaders()),
      // A redirect has no body.
      response.then((reply) => reply!.text()).catch(() => ''),
    );
  });
  page.on('websocket', (socket) => socket.on('framereceived', (frame) => seen.push(frame.payload)));
  page.on('console', (message) => seen.push(message.text()));

  return async () => {
    seen.push(
      page.content(),
      page.context().storageState({ indexedDB: true }),
      page.evaluate(() => ({ ...sessionStorage })),
    );
    return JSON.stringify(await Promise.all(seen));
  };
}
