import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';

export const STAND_IN_TOKEN = 'raw/token+of=the-stand-in';
export const STAND_IN_USER_ID = 7;

export type Answer = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface StandInServer {
  /** For HRM_SERVER_URL. */
  url: string;
  /** Every request so far, the latest last. */
  requests: IncomingMessage[];
  sockets: WebSocketServer;
  /** Answers one path from now on, in place of the default. */
  on(path: string, answer: Answer): void;
  reset(): void;
  stop(): Promise<void>;
}

export function sendJson(response: ServerResponse, body: unknown) {
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(body));
}

const DEFAULTS: Record<string, Answer> = {
  '/sysUser/login': (_, response) =>
    sendJson(response, { errno: 0, data: { token: STAND_IN_TOKEN } }),
  '/sysUser': ({ headers }, response) =>
    sendJson(
      response,
      headers['hrm-token'] === STAND_IN_TOKEN
        ? { errno: 0, data: { id: STAND_IN_USER_ID } }
        : { errno: 501 },
    ),
};

const echoBody: Answer = async (request, response) =>
  sendJson(response, { errno: 0, data: Buffer.concat(await request.toArray()).toString() });

/** Stands where a company's own server would, for tests of what the portal sends and passes back. */
export async function startStandInServer(): Promise<StandInServer> {
  const requests: IncomingMessage[] = [];
  let answers = { ...DEFAULTS };
  const server = http.createServer({ maxHeaderSize: 64 * 1024 }, (request, response) => {
    requests.push(request);
    const path = request.url!.split('?')[0]!.slice('/hrmserver'.length);
    Promise.resolve((answers[path] ?? echoBody)(request, response)).catch(() => response.destroy());
  });
  const sockets = new WebSocketServer({ server });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hrmserver`,
    requests,
    sockets,
    on: (path, answer) => void (answers[path] = answer),
    reset() {
      answers = { ...DEFAULTS };
      requests.length = 0;
    },
    async stop() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
