import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import {
  BASE_PATH,
  CALL_TIMEOUT_MS,
  PORTAL_API_PREFIX,
  REQUEST_ID_HEADER,
} from '@/lib/common/paths';
import { CALL_TARGET_HEADER, ENCODING_HEADER, LENGTH_HEADER } from '../private-headers';
import { callTarget } from '../proxy/call-path';
import { addressList, clientAddress } from './client-address';
import { relayMetrics } from './metrics';
import type { App } from './next-app';
import { refuseUpgrade, relaySocket } from './socket-relay';

export interface PortalServer {
  port: number;
  /** Until this is called, health says 503 and every other request waits. */
  serve(app: App): void;
  close(): Promise<void>;
}

/** How long a call in progress gets to finish when the portal stops. */
const GRACE_MS = 3000;

const SERVER_OPTIONS = {
  // Node's own limit of 300 s would end a slow upload before the call's timeout does.
  requestTimeout: CALL_TIMEOUT_MS + 60_000,
  // Longer than the 60 s for which nginx keeps a connection to us.
  keepAliveTimeout: 65_000,
  // Room for a large token, sealed, beside the cookies of other intranet sites.
  maxHeaderSize: 64 * 1024,
};

/** A reverse proxy's own id is kept, so that its log and ours can be read side by side. */
function nameRequest({ headers }: IncomingMessage, response: ServerResponse): string {
  const given = String(headers[REQUEST_ID_HEADER] ?? '');
  const id = /^[\da-f-]{16,64}$/i.test(given) ? given : randomUUID();
  response.setHeader(REQUEST_ID_HEADER, (headers[REQUEST_ID_HEADER] = id));
  return id;
}

function restoreContentHeaders(response: ServerResponse): void {
  const writeHead = response.writeHead.bind(response) as (...args: unknown[]) => ServerResponse;
  response.writeHead = (...args: unknown[]) => {
    const length = response.getHeader(LENGTH_HEADER);
    const encoding = response.getHeader(ENCODING_HEADER);
    response.removeHeader(LENGTH_HEADER);
    response.removeHeader(ENCODING_HEADER);
    if (length && !response.hasHeader('content-encoding')) {
      response.setHeader('content-length', length);
    }
    if (encoding) response.setHeader('content-encoding', encoding);
    return writeHead(...args);
  };
}

/** Next flushes the headers just before the first bytes, which makes two packets of a small reply. */
function sendHeadersWithBody(response: ServerResponse): void {
  response.flushHeaders = () => {
    if (!response.headersSent) response.writeHead(response.statusCode);
  };
}

/** Sends calls under either prefix to the proxy route, past Next's tidying of paths and queries. */
function handOver(app: App, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const target = callTarget(request.url ?? '');
  request.headers[CALL_TARGET_HEADER] = target;
  restoreContentHeaders(response);
  if (target === undefined) return app.handle(request, response);
  request.url = `${PORTAL_API_PREFIX}/call`;
  sendHeadersWithBody(response);
  return app.handleCall(request, response);
}

/** Takes the port at once, so that a taken one is reported before anything slow begins. */
export async function listenPortal(options: {
  host: string;
  port: number;
  trustedProxies: string[];
}): Promise<PortalServer> {
  const trusted = addressList(options.trustedProxies);
  const sockets = new Set<Duplex>();
  let app: App | undefined;
  let announce: (ready: App) => void;
  const whenReady = new Promise<App>((resolve) => (announce = resolve));

  function noteClient({ headers, socket }: IncomingMessage): void {
    const claimed = String(headers['x-forwarded-for'] ?? '');
    headers['x-forwarded-for'] = clientAddress(socket.remoteAddress ?? '', claimed, trusted);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path] = (request.url ?? '').split('?', 1);
    if (path === '/') {
      response.writeHead(302, { location: `${BASE_PATH}/` }).end();
    } else if (!app && path === `${BASE_PATH}/api/health`) {
      response.writeHead(503, { 'content-type': 'application/json' }).end('{"status":"starting"}');
    } else if (path === '/metrics') {
      await whenReady;
      await relayMetrics(request, response);
    } else {
      noteClient(request);
      await handOver(app ?? (await whenReady), request, response);
    }
  }

  const server = http.createServer(SERVER_OPTIONS, (request, response) => {
    const requestId = nameRequest(request, response);
    answer(request, response).catch((error: unknown) => {
      const err = { stack: error instanceof Error ? error.stack : String(error) };
      console.log(
        JSON.stringify({
          level: 50,
          time: Date.now(),
          name: 'portal',
          requestId,
          err,
          msg: 'A request failed',
        }),
      );
      response.destroy();
    });
  });

  server.on('upgrade', (request, socket, head) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    socket.on('error', () => socket.destroy());
    noteClient(request);
    const target = callTarget(request.url ?? '');
    if (!app) refuseUpgrade(socket, 503);
    else if (target !== undefined) {
      relaySocket(request, socket, head, target).catch(() => refuseUpgrade(socket, 502));
    } else if (app.upgrade) app.upgrade(request, socket, head);
    else refuseUpgrade(socket, 404);
  });

  await once(server.listen(options.port, options.host), 'listening');

  return {
    port: (server.address() as AddressInfo).port,
    serve(ready) {
      app = ready;
      announce(ready);
    },
    async close() {
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      const cutOff = setTimeout(() => server.closeAllConnections(), app ? GRACE_MS : 0);
      await closed;
      clearTimeout(cutOff);
      await app?.close();
    },
  };
}
