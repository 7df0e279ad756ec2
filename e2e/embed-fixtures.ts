import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { BASE_PATH } from '@/lib/common/paths';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { freePort } from '@/testing/network';
import { startOidcProvider } from '@/testing/oidc-provider';
import { browserTest, callAs, DEMO_TIMEOUT_MS, signIn } from './fixtures';
import { startOwnDemo } from './own-demo';

interface Embedding {
  portal: string;
  mail: MailServers;
  /** Listed, and on the portal's site: its frames get the cookie. */
  neighbour: string;
  /** Listed, and on another site: its frames don't. */
  otherSite: string;
  unlisted: string;
}

/** Another app: the example page as shipped, which also notes each message that it gets. */
async function startHost(portal: string) {
  const example = readFileSync('public/embed-example.html', 'utf8')
    .replace('src="embed.js"', `src="${portal}${BASE_PATH}/embed.js"`)
    .replace('zhen@candidate.example', 'bob@corp.test');
  const listener = `<script>window.heard = [];
    addEventListener('message', ({ data }) => heard.push(data))</script>`;
  const server = createServer((_request, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8').end(example + listener);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: (server.address() as AddressInfo).port };
}

/** A demo behind an OpenID provider, whose recruiting mailbox sends through Postfix. */
export const test = browserTest.extend<object, { embedding: Embedding }>({
  embedding: [
    async ({ browser }, provide) => {
      const PORT = String(await freePort());
      const portal = `http://127.0.0.1:${PORT}`;
      const [listed, stranger] = [await startHost(portal), await startHost(portal)];
      const neighbour = `http://127.0.0.1:${listed.port}`;
      const otherSite = `http://localhost:${listed.port}`;
      const provider = await startOidcProvider(portal);
      const env = { ...provider.env, PORT, HRM_EMBED_ORIGINS: `${neighbour}, ${otherSite}/` };
      const [service, mail] = await Promise.all([startOwnDemo({ env }), startMailServers()]);

      const admin = await browser.newPage({ baseURL: `${portal}${BASE_PATH}/` });
      await signIn(admin, 'admin');
      const [{ emailId }] = (await callAs(admin, 'GET', '/email/template/page')).list;
      const box = await callAs(admin, 'GET', `/emailInfo/${emailId}`);
      const senderIds = box.senders.map(({ id }: any) => id);
      const { host, smtpPort: port, password } = mail;
      const smtp = { host, port, security: 'none', user: 'hr@corp.test', password };
      await callAs(admin, 'PUT', '/emailInfo/', {
        ...box,
        address: 'hr@corp.test',
        senderIds,
        smtp,
      });
      await admin.close();

      await provide({
        portal,
        mail,
        neighbour,
        otherSite,
        unlisted: `http://127.0.0.1:${stranger.port}`,
      });
      for (const { server } of [listed, stranger]) server.close().closeAllConnections();
      await Promise.all([service.stop(), mail.stop(), provider.stop()]);
    },
    { scope: 'worker', timeout: DEMO_TIMEOUT_MS },
  ],
  baseURL: ({ embedding }, provide) => provide(`${embedding.portal}${BASE_PATH}/`),
});
