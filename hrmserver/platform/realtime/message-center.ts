import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { API_PREFIX, TOKEN_NAME } from '@/lib/common/paths';
import { findSessionUser, sessionsEnded } from '../identity/sessions';
import type { Stop } from '../module';
import type { Services } from '../services';

const PATH = new RegExp(`^${API_PREFIX}/message-center/(\\d+)/?(\\?|$)`);

/** The close code of a socket whose session has ended. */
export const SESSION_ENDED = 4501;

/** A browser sends nothing but pings. */
const LARGEST_MESSAGE = 4096;

/** Serves each session's WebSocket: it answers pings, and closes when the session ends. */
export function serveMessageCenter(services: Services, server: Server): Stop {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });
  const sessionOf = new WeakMap<WebSocket, number>();

  async function admit(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const userId = PATH.exec(request.url ?? '')?.[1];
    if (!userId) return refuse(socket, '404 Not Found');
    const token = request.headers[TOKEN_NAME.toLowerCase()] as string | undefined;
    const user = await findSessionUser(services, token, { keepAlive: false });
    if (!user) return refuse(socket, '401 Unauthorized');
    if (String(user.id) !== userId) return refuse(socket, '403 Forbidden');

    sockets.handleUpgrade(request, socket, head, (client) => {
      sessionOf.set(client, user.sessionId);
      client.on('error', () => client.terminate());
      client.on('message', () => client.send('pong'));
    });
  }

  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    admit(request, socket, head).catch((err: unknown) => {
      services.log.error({ err }, 'A socket could not be opened');
      refuse(socket, '503 Service Unavailable');
    });
  });

  const unsubscribe = services.events.subscribe(sessionsEnded, (ids) => {
    for (const client of sockets.clients) {
      if (ids.includes(sessionOf.get(client) ?? 0)) client.close(SESSION_ENDED);
    }
  });

  return async () => {
    unsubscribe();
    for (const client of sockets.clients) client.terminate();
    sockets.close();
  };
}

function refuse(socket: Duplex, status: string): void {
  socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
}
