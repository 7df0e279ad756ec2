import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import type { Envelope } from '@/lib/contract/errno';
import { DEMO_PASSWORD } from '@/testing/service';

export type RequestHeaders = Record<string, string>;

/** Over a kept-alive connection, and lighter than `fetch`, so that it measures little of itself. */
export async function send(
  url: string,
  headers: RequestHeaders,
  body?: Iterable<Buffer | string>,
): Promise<IncomingMessage> {
  const request = http.request(url, { method: body ? 'POST' : 'GET', headers });
  const sent = body ? pipeline(body, request) : request.end();
  const [[response]] = await Promise.all([once(request, 'response'), sent]);
  return response as IncomingMessage;
}

export async function dataOf<Data>(response: IncomingMessage): Promise<Data> {
  const bytes = Buffer.concat((await response.toArray()) as Buffer[]);
  const text = String(response.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes);
  const { errno, errmsg, data } = JSON.parse(text) as Envelope<Data>;
  if (errno !== 0) throw new Error(`The call failed with errno ${errno}: ${errmsg}`);
  return data as Data;
}

/** The headers that make later calls those of this person. */
export async function signIn(origin: string, loginName: string): Promise<RequestHeaders> {
  const response = await send(
    `${origin}/hrmserver/sysUser/login`,
    { origin, 'content-type': 'application/json' },
    [JSON.stringify({ loginName, password: DEMO_PASSWORD })],
  );
  await dataOf(response);
  return { origin, cookie: response.headers['set-cookie']?.[0]?.split(';')[0] ?? '' };
}
