import { readdirSync, existsSync } from 'node:fs';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import type createNext from 'next';

type Handle = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface App {
  handle: Handle;
  /** For a request that is known to be for the proxy's route. */
  handleCall: Handle;
  /** Takes the sockets that are not ours: in development, that of hot reloading. */
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): Promise<void>;
}

export function listPublicFiles(root: string): Set<string> {
  const folder = path.join(root, 'public');
  if (!existsSync(folder)) return new Set();
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)));
  return new Set(files.map((file) => encodeURI(`/${file.replaceAll(path.sep, '/')}`)));
}

/**
 * The proxy's built route handler, by the entry point that Next documents for hosting adapters.
 * Going there through Next's router takes over a quarter of the portal's time for a call.
 */
function loadProxyRoute(root: string): Handle {
  const file = path.join(root, '.next/server/app/hrmserver/[...path]/route.js');
  const { handler } = createRequire(import.meta.url)(file) as {
    handler: (...args: [...Parameters<Handle>, context: object]) => Promise<void>;
  };
  const relativeProjectDir = path.relative(process.cwd(), root) || '.';
  return (request, response) => handler(request, response, { requestMeta: { relativeProjectDir } });
}

export async function startNext(root: string, port: number, dev: boolean): Promise<App> {
  // Next and React read these as they load, so they are loaded only now.
  Object.assign(process.env, {
    NODE_ENV: dev ? 'development' : 'production',
    NEXT_TELEMETRY_DISABLED: '1',
  });
  const next = createRequire(import.meta.url)('next') as typeof createNext;

  // Next listens for upgrades on the server that it is given, and hangs up on ours. So it is given
  // one that is bound to no port.
  const httpServer = http.createServer();
  const app = next({ dev, dir: root, port, httpServer });
  await app.prepare();
  const handle = app.getRequestHandler();
  return {
    handle,
    handleCall: dev ? handle : loadProxyRoute(root),
    upgrade: dev ? (...args) => void httpServer.emit('upgrade', ...args) : undefined,
    close: () => app.close(),
  };
}
