import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer, type RawData } from 'ws';
import { writeTogether } from '@/lib/common/write-together';
import { QUICK_TIMEOUT_MS, userIdOf } from '../ask-server';
import type { HeaderSource } from '../cookie-header';
import { credentialHeaders, type Credentials } from '../credentials';
import { hasOurOrigin } from '../origin';
import { callerHeaders } from '../proxy/request-headers';
import { maskText } from '../proxy/token-mask';
import { readSession } from '../session';
import { portalSettings } from '../settings';
import { linkHeaders, serverUrl, trustedAuthorities } from '../upstream';

const SOCKET_PATH = /^\/message-center\/([\w-]+)(\?|$)/;
const MAX_FROM_BROWSER_BYTES = 64 * 1024;
const MAX_FROM_SERVER_BYTES = 1024 * 1024;

/** A side that has left this much unread is taken to be gone. */
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;

const acceptor = new WebSocketServer({
  noServer: true,
  clientTracking: false,
  maxPayload: MAX_FROM_BROWSER_BYTES,
});

export function refuseUpgrade(socket: Duplex, status: number): void {
  const reply = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`;
  socket.end(reply, () => socket.destroy());
}

/** 1005, 1006 and the like only describe a closing, and may not be sent. */
function sendableCode(code: number): number {
  return code === 1000 || code === 1008 || code >= 3000 ? code : 1001;
}

function carry(from: WebSocket, to: WebSocket, secrets?: Credentials): void {
  // Latin-1 maps each byte to one character and back, whatever the message holds.
  const masked = (data: RawData): Buffer =>
    Buffer.from(maskText((data as Buffer).toString('latin1'), secrets), 'latin1');

  from.on('message', (data, binary) => {
    if (to.bufferedAmount > MAX_UNREAD_BYTES) to.terminate();
    else to.send(masked(data), { binary });
  });
  from.on('close', (code, reason) => to.close(sendableCode(code), masked(reason)));
  from.on('error', () => to.terminate());
}

export function connectUpstream(
  userId: string,
  session: Credentials,
  caller: HeaderSource,
): WebSocket {
  const path = portalSettings().socketPath.replace('{userId}', userId);
  return new WebSocket(path.startsWith('/') ? serverUrl().replace(/^http/, 'ws') + path : path, {
    headers: { ...callerHeaders(caller), ...credentialHeaders(session), ...linkHeaders() },
    ca: trustedAuthorities(),
    handshakeTimeout: QUICK_TIMEOUT_MS,
    maxPayload: MAX_FROM_SERVER_BYTES,
    perMessageDeflate: false,
    autoPong: false,
  });
}

/** Joins a browser's socket to the server's. `target` is what follows the call prefix. */
export async function relaySocket(
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
  target: string,
): Promise<void> {
  const headers: HeaderSource = { get: (name) => request.headers[name]?.toString() ?? null };
  const askedFor = SOCKET_PATH.exec(target)?.[1];
  if (!askedFor) return refuseUpgrade(socket, 404);
  if (!hasOurOrigin(headers)) return refuseUpgrade(socket, 403);

  // Checked here, since an existing server may believe whichever id the path names.
  const session = await readSession(headers);
  const userId = session && (await userIdOf(session, headers));
  if (!session || !userId) return refuseUpgrade(socket, 401);
  if (userId !== askedFor) return refuseUpgrade(socket, 403);
  if (socket.destroyed) return;

  const upstream = connectUpstream(userId, session, headers);
  const refuse = (): void => refuseUpgrade(socket, 502);
  const abandon = (): void => upstream.terminate();
  upstream.on('error', refuse);
  socket.on('close', abandon);
  upstream.on('open', () => {
    acceptor.handleUpgrade(request, socket, head, (browser) => {
      upstream.off('error', refuse);
      socket.off('close', abandon);
      // The server takes the answer to its ping as proof that the browser has what came before.
      upstream.on('ping', (data) => browser.ping(data));
      browser.on('pong', (data) => upstream.pong(data));
      // Frames that came together go on together.
      upstream.on('message', () => writeTogether(socket));
      carry(browser, upstream);
      carry(upstream, browser, session);
    });
  });
}
