import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { OWN_CALLS, SPECIFIED_CALLS } from './calls';
import { centralPage } from './central';
import { company } from './company';
import { readBody, Refusal, toJson, type Routes, type Row } from './wire';

const PREFIX = '/hrmserver';
const FILES = `${PREFIX}/storage/fetch`;
const SOCKET = `${PREFIX}/ws/message-center/`;

/** Fixed paths come before those with a variable, as in Spring. */
const PATTERNS = [...SPECIFIED_CALLS, ...OWN_CALLS]
  .sort((a, b) => Number(a.includes('{')) - Number(b.includes('{')))
  .map((name) => ({
    name,
    pattern: new RegExp(`^${name.replace('{id}', '([\\d,]+)').replace(/\{\w+\}/, '([^/]+)')}$`),
  }));

const needsNoSession = (name: string) =>
  /^(POST \/sysUser\/login|GET \/(open|sysDictData)\/)/.test(name);

async function listen(serve: (request: IncomingMessage, response: ServerResponse) => unknown) {
  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export type LegacyServer = Awaited<ReturnType<typeof startLegacyServer>>;

/**
 * A company's own Java server, with its file host and central sign-on page. It shares no code with
 * the product, so that the two cannot agree by sharing a mistake.
 */
export async function startLegacyServer() {
  const api = await listen(serveCall);
  const fileHost = await listen((request, response) => {
    if (request.headers['hrm-token'])
      now.strays.push(`A token sent to the file host: ${request.url}`);
    now.data.files.serve(request, response);
  });
  const central = centralPage((loginName, token) => now.data.accounts.issue(loginName, token));
  const signOn = await listen(central.serve);
  const sockets = new WebSocketServer({ noServer: true });
  const fileBases = { open: `${fileHost.origin}/upload`, guarded: `${api.origin}${FILES}` };

  const fresh = () => ({
    data: company(fileBases),
    /** The calls that it has answered, with what each brought. */
    calls: [] as { name: string; query: Row; body: Row }[],
    /** What was asked of it that such a server does not have. */
    strays: [] as string[],
    /** Answers in place of its own. One that throws a plain error drops the connection. */
    overrides: {} as Routes,
  });
  const now = fresh();

  async function answer(request: IncomingMessage): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url!, api.origin);
    const asked = `${request.method} ${pathname.replace(PREFIX, '')}`;
    const known = PATTERNS.find(({ pattern }) => pattern.test(asked));
    const routes = Object.assign(
      {},
      ...Object.values(now.data).map((area) => area.routes),
      now.overrides,
    );
    const route: Routes[string] | undefined = known && routes[known.name];
    if (!known || !route) {
      now.strays.push(asked);
      return Response.json({ status: 404, error: 'Not Found', path: pathname }, { status: 404 });
    }

    const envelope = (fields: Row) =>
      new Response(toJson(fields), {
        headers: { 'content-type': 'application/json;charset=UTF-8' },
      });
    const user = now.data.accounts.userOf(request.headers);
    const sent = { query: Object.fromEntries(searchParams), ...(await readBody(request)) };
    if (!user && !needsNoSession(known.name)) return envelope({ errno: 501, errmsg: '请登录' });
    now.calls.push({ name: known.name, ...sent });
    try {
      const id = decodeURIComponent(known.pattern.exec(asked)![1] ?? '');
      const data = await route({ ...sent, id, user: user ?? {} });
      return data instanceof Response ? data : envelope({ errno: 0, errmsg: '成功', data });
    } catch (error) {
      if (error instanceof Refusal) return envelope({ errno: error.errno, errmsg: error.message });
      throw error;
    }
  }

  async function serveCall(request: IncomingMessage, response: ServerResponse) {
    if (request.url!.startsWith(`${FILES}/`)) {
      const isSignedIn = now.data.accounts.userOf(request.headers);
      return isSignedIn ? now.data.files.serve(request, response) : response.writeHead(401).end();
    }
    try {
      const reply = await answer(request);
      response.writeHead(reply.status, Object.fromEntries(reply.headers));
      response.end(Buffer.from(await reply.arrayBuffer()));
    } catch {
      response.destroy();
    }
  }

  api.server.on('upgrade', (request, link, head) => {
    const user = now.data.accounts.userOf(request.headers);
    if (!user) return void link.end('HTTP/1.1 401 Unauthorized\r\n\r\n');
    if (request.url !== `${SOCKET}${user.id}`) {
      now.strays.push(`SOCKET ${request.url}`);
      return void link.end('HTTP/1.1 404 Not Found\r\n\r\n');
    }
    sockets.handleUpgrade(request, link, head, (socket) => {
      socket.on('message', () => socket.send('pong')).on('error', () => socket.terminate());
    });
  });

  function hangUp() {
    for (const socket of sockets.clients) socket.terminate();
  }

  return Object.assign(now, {
    origin: api.origin,
    fileBases,
    central: { origin: signOn.origin, seen: central.seen },
    listeners: () => sockets.clients.size,
    push(message: { title?: string; content: string; type?: string }) {
      for (const socket of sockets.clients) socket.send(toJson({ data: toJson(message) }));
    },
    reset() {
      hangUp();
      central.seen.length = 0;
      Object.assign(now, fresh());
    },
    stop() {
      hangUp();
      for (const { server } of [api, fileHost, signOn]) server.close().closeAllConnections();
    },
  });
}
