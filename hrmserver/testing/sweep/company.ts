import { once } from 'node:events';
import { Agent, createServer, request, type IncomingMessage } from 'node:http';
import { createServer as createSink, type AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { pino } from 'pino';
import { DEMO_ACCOUNTS } from '@/hrmserver/demo/people';
import { createApp } from '@/hrmserver/platform/http/app';
import type { Route } from '@/hrmserver/platform/http/route';
import type { BlobStore } from '@/hrmserver/platform/storage/blob-store';
import { modules } from '@/hrmserver/wiring';
import type { Call } from '@/lib/contract/call';
import { makeProbes } from '../all-probes';
import type { Client } from '../client';
import { PASSWORD, startTestServer } from '../test-server';
import { fenceIn } from './fence';
import { openUndoable } from './undoable-database';
import { encode, type Fields, type File } from './wire';

export const calls = modules.flatMap((module) => module.routes ?? []).map(({ call }) => call);
export const nameOf = (call: Call) => `${call.method} ${call.path}`;

export interface Request {
  call: Call;
  who?: Client;
  fields: Fields;
  file?: File;
}

export interface Answer {
  status: number;
  errno: number;
  errmsg: string;
  data: any;
  /** '' for a file. */
  text: string;
  reachedHandler: boolean;
  /** What the server logged as errors meanwhile. */
  errors: string[];
}

/** A row that comes back with an undo needs its file. */
const neverRemoving = (blobs: BlobStore) =>
  new Proxy(blobs, {
    get: (store: any, name) =>
      name === 'remove' ? async () => undefined : (store[name].bind?.(store) ?? store[name]),
  }) as BlobStore;

export type Company = Awaited<ReturnType<typeof startCompany>>;

/** The demo company with the probes' records, behind a server whose every change can be undone. */
export async function startCompany() {
  const fence = fenceIn(process.env.TEST_CLUSTER_URL!);
  const server = await startTestServer({ demo: { password: PASSWORD } });
  const people: Record<string, Client> = {};
  for (const { loginName } of DEMO_ACCOUNTS) people[loginName] = await server.signIn(loginName);
  people.insider = await server.addUser('insider');
  people.newcomer = await server.addUser('newcomer');
  const probes = await makeProbes(people.admin!, people.insider, server);

  const database = await openUndoable(server.settings.databaseUrl!);
  let seen = { reachedHandler: false, errors: [] as string[] };
  const watched = ({ call, run }: Route): Route => ({
    call,
    run: (context) => ((seen.reachedHandler = true), run(context)),
  });
  const err = (error: any) => String((error.cause ?? error).stack).slice(0, 700);
  const app = createApp({
    ...server.services,
    db: database.db,
    blobs: neverRemoving(server.services.blobs),
    modules: modules.map((module) => ({ ...module, routes: module.routes?.map(watched) })),
    log: pino(
      { level: 'error', base: null, serializers: { err } },
      { write: (line) => seen.errors.push(line) },
    ),
  });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const front = createServer((incoming, outgoing) => void listener(incoming, outgoing));
  const sink = createSink((socket) => socket.destroy());
  for (const one of [front, sink]) await once(one.listen(0, '127.0.0.1'), 'listening');
  const agent = new Agent({ keepAlive: true });

  /** Its changes last until `undo`. */
  async function send({ call, who, fields, file }: Request): Promise<Answer> {
    const { path, type, body } = encode(call, fields, file);
    seen = { reachedHandler: false, errors: [] };
    const sent = request({
      agent,
      host: '127.0.0.1',
      port: (front.address() as AddressInfo).port,
      method: call.method,
      path: `/hrmserver${path}`,
      headers: {
        'Accept-Language': 'en',
        ...(who && { 'HRM-TOKEN': who.token }),
        ...(type && { 'Content-Type': type }),
      },
    });
    const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    const chunks: Buffer[] = [];
    await once(
      response.on('data', (chunk) => chunks.push(chunk)),
      'end',
    );
    const status = response.statusCode!;
    const isJson = response.headers['content-type']?.startsWith('application/json');
    const text = isJson ? String(Buffer.concat(chunks)) : '';
    const plain = { errno: status < 400 ? 0 : status, errmsg: '', data: undefined };
    return { ...plain, ...(text && JSON.parse(text)), status, text, ...seen };
  }
  const undo = () => database.undo(seen.errors.length > 0);

  return {
    server,
    people,
    probes,
    database,
    dialled: fence.hosts,
    /** A server of ours that hangs up at once: the only one that a request may name. */
    sinkPort: (sink.address() as AddressInfo).port,
    send,
    undo,
    ask: (one: Request) => send(one).finally(undo),
    async stop() {
      agent.destroy();
      front.close();
      sink.close();
      await database.close();
      await server.stop();
      fence.lift();
    },
  };
}
