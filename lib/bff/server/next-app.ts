import { readdirSync, existsSync } from 'node:fs';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import type createNext from 'next';

export interface App {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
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
  return {
    handle: app.getRequestHandler(),
    upgrade: dev ? (...args) => void httpServer.emit('upgrade', ...args) : undefined,
    close: () => app.close(),
  };
}
