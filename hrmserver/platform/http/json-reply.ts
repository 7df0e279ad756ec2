import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';

/**
 * Written straight to the connection. A `Response` takes longer, and its stream holds the text until
 * the next full garbage collection.
 */
export class JsonReply {
  readonly #text: string;

  constructor(
    body: unknown,
    private readonly status = 200,
  ) {
    this.#text = JSON.stringify(body) ?? '';
  }

  sendTo(outgoing: ServerResponse): Response {
    outgoing.writeHead(this.status, {
      'Content-Type': 'application/json; charset=utf-8',
      'Content-Length': Buffer.byteLength(this.#text),
      'Cache-Control': 'no-store',
    });
    outgoing.end(this.#text);
    return RESPONSE_ALREADY_SENT;
  }
}
