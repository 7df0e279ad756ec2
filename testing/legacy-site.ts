import { readFileSync, writeFileSync } from 'node:fs';
import { PROVIDER_HEADER } from './legacy-server/accounts';
import { startLegacyServer } from './legacy-server/server';
import { freePort } from './network';
import { startNginx } from './nginx';

const MANUAL = readFileSync(new URL('../docs/existing-server.md', import.meta.url), 'utf8');
const fromManual = (language: string) =>
  new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(MANUAL)![1]!;

const page = (body: string) => `default_type text/html; charset utf-8;
  return 200 '<!doctype html><link rel="icon" href="data:,">${body}';`;

export type LegacySite = Awaited<ReturnType<typeof startLegacySite>>;

/**
 * A company's set-up, less the portal, which `env` is for. The map and the portal's `location`
 * blocks are the manual's own. The server is behind nginx too, under a private authority.
 */
export async function startLegacySite() {
  const server = await startLegacyServer();
  const [portalPort, port, serverPort, hostPort] = await Promise.all([
    freePort(),
    freePort(),
    freePort(),
    freePort(),
  ]);
  const [origin, otherApp] = [`http://127.0.0.1:${port}`, `http://127.0.0.1:${hostPort}`];

  const nginx = await startNginx(
    `server {
      listen 127.0.0.1:${port};
      ${fromManual('nginx').replaceAll('127.0.0.1:3000', `127.0.0.1:${portalPort}`)}
      location /old/ { ${page('<h1>旧系统</h1>')} }
    }
    server {
      listen 127.0.0.1:${serverPort} ssl;
      location /hrmserver/ {
        proxy_pass ${server.origin};
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        client_max_body_size 1m;
      }
    }
    server {
      listen 127.0.0.1:${hostPort};
      location / { ${page(`<script src="${origin}/hrm/web/embed.js"></script>`)} }
    }`,
    port,
  );
  const mapFile = `${nginx.folder}/map.json`;
  writeFileSync(mapFile, fromManual('json'));

  return {
    server,
    origin,
    otherApp,
    accessLog: () => readFileSync(nginx.accessLog, 'utf8'),
    env: {
      PORT: String(portalPort),
      HRM_SERVER_URL: `https://127.0.0.1:${serverPort}/hrmserver`,
      HRM_SERVER_CA_FILE: nginx.certificateFile,
      HRM_SERVER_MAP: mapFile,
      HRM_SERVER_FILE_HOSTS: Object.values(server.fileBases).join(','),
      HRM_PUBLIC_URL: origin,
      HRM_TRUSTED_PROXIES: '127.0.0.1',
      HRM_LEGACY_URL: `${origin}/old/#`,
      HRM_COOKIE_NAME: 'HRM-PORTAL',
      HRM_EMBED_ORIGINS: otherApp,
      HRM_SSO: 'token',
      HRM_SSO_LOGIN_URL: `${server.central.origin}/login`,
      HRM_SSO_LOGOUT_URL: `${server.central.origin}/logout`,
      HRM_SSO_PROVIDER_TOKEN_PARAM: 'ssoToken',
      HRM_SSO_TOKEN_HEADER: PROVIDER_HEADER,
    },
    async stop() {
      await nginx.stop();
      server.stop();
    },
  };
}
