import http from 'node:http';
import https from 'node:https';

export const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 64 * 1024;

export type Posted =
  | { status: number; text: string }
  /** `hasLeft`: the connection was made, so the message may have been taken. */
  | { cause: string; hasLeft: boolean };

/**
 * One POST on a connection of its own, following no redirect. Unlike `fetch`, it knows whether the
 * request can have left, which decides whether another try could post twice.
 */
export function postJson(url: string, body: object): Promise<Posted> {
  return new Promise((resolve) => {
    const isSecure = new URL(url).protocol === 'https:';
    const bytes = Buffer.from(JSON.stringify(body));
    let hasLeft = false;
    // The code alone, since an error's message may quote the address and so the token.
    const fail = ({ code }: NodeJS.ErrnoException): void =>
      resolve({ cause: code === 'ABORT_ERR' ? 'ETIMEDOUT' : (code ?? 'ECONNRESET'), hasLeft });

    const request = (isSecure ? https : http).request(url, {
      method: 'POST',
      agent: false,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      headers: {
        'Content-Type': 'application/json; charset=utf-8',
        'Content-Length': bytes.length,
      },
    });
    request.on('socket', (socket) =>
      socket.once(isSecure ? 'secureConnect' : 'connect', () => (hasLeft = true)),
    );
    request.on('error', fail).on('response', (response) => {
      let reply = Buffer.alloc(0);
      const end = (): void => resolve({ status: response.statusCode ?? 0, text: reply.toString() });
      response.on('error', fail).on('end', end);
      response.on('data', (chunk: Buffer) => {
        reply = Buffer.concat([reply, chunk]);
        if (reply.length <= MAX_REPLY_BYTES) return;
        end();
        request.destroy();
      });
    });
    request.end(bytes);
  });
}
