import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { and, inArray, not } from 'drizzle-orm';
import { WebSocketServer } from 'ws';
import { localeOf } from '@/lib/common/locale';
import { API_PREFIX, TOKEN_NAME } from '@/lib/common/paths';
import { SESSION_ENDED } from '@/lib/contract/messages';
import { MINUTE } from '../clock';
import { isFromPortal } from '../http/guards';
import { findSessionUser, hasExpired, sessionsEnded } from '../identity/sessions';
import { sessions } from '../identity/tables';
import { messagesWaiting } from '../messages/tell';
import type { Stop } from '../module';
import type { Services } from '../services';
import { Connection, Connections } from './connections';
import { pushMessages } from './push-messages';
import { pushRefreshes } from './push-refreshes';

const PATH = new RegExp(`^${API_PREFIX}/message-center/(\\d+)/?(\\?|$)`);

/** A browser sends nothing but pings. */
const LARGEST_MESSAGE = 4096;
const MOST_SOCKETS_EACH = 50;

/** Each socket is checked once a minute, in one of these turns. All at once would hold up calls. */
const TURNS = 30;

/** Serves each session's WebSocket: its messages, its refreshes, and its end. */
export function serveMessageCenter(services: Services, server: Server): Stop {
  const { events, log } = services;
  const acceptor = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });
  const connections = new Connections();
  const report = (err: unknown): void => log.warn({ err }, 'The message centre missed a turn');

  async function admit(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    if (!isFromPortal(services, request)) return refuse(stream, '403 Forbidden');
    const userId = PATH.exec(request.url ?? '')?.[1];
    if (!userId) return refuse(stream, '404 Not Found');
    const token = request.headers[TOKEN_NAME.toLowerCase()] as string | undefined;
    const user = await findSessionUser(services, token, { keepAlive: false });
    if (!user) return refuse(stream, '401 Unauthorized');
    if (String(user.id) !== userId) return refuse(stream, '403 Forbidden');
    if (connections.of([user.id]).length >= MOST_SOCKETS_EACH) {
      return refuse(stream, '429 Too Many Requests');
    }

    acceptor.handleUpgrade(request, stream, head, (socket) => {
      const connection = new Connection(
        socket,
        stream,
        user,
        localeOf(request.headers['accept-language']),
      );
      connections.add(connection);
      services.metrics.sockets++;
      socket.on('close', () => services.metrics.sockets--);
      socket.on('error', () => socket.terminate());
      socket.on('message', () => socket.send('pong'));
      pushMessages(services, [connection]).catch(report);
    });
  }

  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    admit(request, stream, head).catch((err: unknown) => {
      report(err);
      refuse(stream, '503 Service Unavailable');
    });
  });

  const unanswered = new WeakSet<Connection>();
  let turn = 0;
  const rounds = setInterval(() => {
    turn = (turn + 1) % TURNS;
    const due = connections.all().filter(({ user }) => user.sessionId % TURNS === turn);
    for (const connection of due) {
      if (unanswered.has(connection)) connection.socket.terminate();
      unanswered.add(connection);
      connection.whenReceived(() => unanswered.delete(connection));
    }
    catchUp(services, due).catch(report);
  }, MINUTE / TURNS);

  const liveTopics = services.modules.flatMap((module) => module.live ?? []);
  const subscriptions = [
    events.subscribe(sessionsEnded, (ids) => {
      const ended = connections.all().filter(({ user }) => ids.includes(user.sessionId));
      for (const { socket } of ended) socket.close(SESSION_ENDED);
    }),
    events.subscribe(messagesWaiting, (ids) => pushMessages(services, connections.of(ids))),
    ...liveTopics.map((topic) => pushRefreshes(services, connections, topic)),
  ];

  return async () => {
    clearInterval(rounds);
    for (const unsubscribe of subscriptions) unsubscribe();
    for (const { socket } of connections.all()) socket.terminate();
    acceptor.close();
  };
}

/** Does what an event would have done, had the database's connection not dropped just then. */
async function catchUp(services: Services, connections: Connection[]): Promise<void> {
  if (connections.length === 0) return;
  const ids = connections.map(({ user }) => user.sessionId);
  const alive = await services.db
    .select({ id: sessions.id })
    .from(sessions)
    .where(and(inArray(sessions.id, ids), not(hasExpired(services))));
  const aliveIds = new Set(alive.map(({ id }) => id));
  for (const { user, socket } of connections) {
    if (!aliveIds.has(user.sessionId)) socket.close(SESSION_ENDED);
  }
  await pushMessages(services, connections);
}

function refuse(stream: Duplex, status: string): void {
  stream.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
}
