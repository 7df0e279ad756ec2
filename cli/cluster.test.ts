/** Two nodes behind the example nginx file, on one PostgreSQL and S3 store. The second is split over two commands. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { WebSocket } from 'ws';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { startNginx } from '@/testing/nginx';
import { startCluster, type Cluster } from '@/testing/postgres-cluster';
import { descendantsOf } from '@/testing/processes';
import { startS3Store } from '@/testing/s3-store';
import {
  runHrm,
  START_TIMEOUT_MS,
  startService,
  type Command,
  type Service,
} from '@/testing/service';

jest.setTimeout(START_TIMEOUT_MS);

const SECRET = 'a-secret-that-both-nodes-are-given';
const PASSWORD = 'a long password for the cluster';

needs(
  'postgres',
  'nginx',
  's3',
)('two nodes', () => {
  const stops: (() => unknown)[] = [];
  let database: Cluster, whole: Service, portal: Service, server: Command;
  let origin: string, cookie: string, ports: number[], linked: Record<string, string>;

  const at = (node: number) => `http://127.0.0.1:${ports[node]}`;
  const send = (path: string, body?: object, base = origin) =>
    fetch(`${base}/hrmserver${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        origin,
        cookie,
        ...(!(body instanceof FormData) && { 'content-type': 'application/json' }),
      },
      body: body instanceof FormData ? body : body && JSON.stringify(body),
    });
  const call = async (...asked: Parameters<typeof send>) => (await send(...asked)).json();

  beforeAll(async () => {
    const [cluster, store] = await Promise.all([startCluster({ durable: true }), startS3Store()]);
    stops.push(cluster.stop, store.stop);
    database = cluster;
    ports = [await freePort(), await freePort(), await freePort(), await freePort()];
    origin = at(3);
    const s3 = store.settings('');
    const front = {
      HRM_PUBLIC_URL: origin,
      HRM_SESSION_SECRET: SECRET,
      HRM_TRUSTED_PROXIES: '127.0.0.1',
    };
    const back = {
      ...{ HRM_PUBLIC_URL: origin, DATABASE_URL: cluster.url, HRM_DATA_KEY: SECRET },
      ...{
        HRM_S3_URL: s3.url,
        HRM_S3_BUCKET: s3.bucket,
        HRM_S3_ACCESS_KEY: s3.accessKey,
        HRM_S3_SECRET_KEY: s3.secretKey,
      },
      ...{ HRM_METRICS_TOKEN: SECRET, HRM_LOG_LEVEL: 'info' },
    };
    linked = { ...front, HRM_LINK_URL: at(2), HRM_LINK_SECRET: SECRET };

    // Both meet an empty database at once.
    server = runHrm(['server'], { env: { ...back, PORT: `${ports[2]}`, HRM_LINK_SECRET: SECRET } });
    stops.push(server.stop);
    [whole, portal] = await Promise.all([
      startService('start', { env: { ...front, ...back, PORT: `${ports[0]}` } }),
      startService('start', { env: { ...linked, PORT: `${ports[1]}` } }),
    ]);
    stops.push(whole.stop, portal.stop);
    await eventually('the server', () => server.output().includes('Ctrl-C'), START_TIMEOUT_MS);

    const example = readFileSync('deploy/nginx.conf', 'utf8')
      .replace(/10\.0\.0\.1(\d):3000/g, (_, node) => `127.0.0.1:${ports[node - 1]}`)
      .replace('listen 443 ssl', `listen 127.0.0.1:${ports[3]}`)
      .replace(/^ *ssl_certificate.*$/gm, '');
    stops.push((await startNginx(example, ports[3]!)).stop);

    cookie = '';
    for (const [, token] of (whole.output() + server.output()).matchAll(/token=([\w-]+)/g))
      await call('/sysUser/emailResetPassword', { token, password: PASSWORD });
    const signedIn = await send('/sysUser/login', { loginName: 'admin', password: PASSWORD });
    cookie = signedIn.headers.getSetCookie()[0]!.split(';')[0]!;
  });
  afterAll(async () => {
    for (const stop of stops.reverse()) await stop();
  });

  test('a session and a file made through one node serve on the other', async () => {
    const form = new FormData();
    form.append('file', new Blob(['shared']), 'a.txt');
    const { data } = await call('/storage', form, at(0));
    for (const base of [at(1), origin, origin])
      expect(await (await fetch(base + data.url, { headers: { cookie } })).text()).toBe('shared');
    expect((await call('/sysStatus')).data).toMatchObject({ isInS3: true, nodes: [{}, {}] });
  });

  test.each([0, 1, 3])('a message reaches a socket that another node holds (%i)', async (node) => {
    const socket = new WebSocket(`ws://127.0.0.1:${ports[node]}/hrmserver/message-center/1`, {
      headers: { origin, cookie },
    });
    let heard = '';
    socket.on('message', (frame) => (heard += String(frame)));
    await once(socket, 'open');
    await call('/sysMessage/send', { userIds: [1], content: `for ${node}` }, at(node ? 0 : 1));
    expect(await eventually('the message', () => heard.includes(`for ${node}`))).toBe(true);
    socket.close();
  });

  test("a call's id is in its reply and in a JSON log that holds no secret; each node has its metrics", async () => {
    const id = (await send('/search?keyword=11010519491231002X')).headers.get('x-request-id')!;
    const logged = () => whole.output() + server.output();
    const line = await eventually('the log', () =>
      logged()
        .split('\n')
        .find((one) => one.includes(id)),
    );
    expect(JSON.parse(line)).toMatchObject({
      requestId: id,
      call: 'GET /search',
      errno: 0,
      userId: 1,
    });
    for (const secret of ['11010519491231002X', PASSWORD, SECRET])
      expect(logged()).not.toContain(secret);

    const asked = { headers: { authorization: `Bearer ${SECRET}` } };
    for (const node of [0, 1])
      expect(await (await fetch(`${at(node)}/metrics`, asked)).text()).toContain('hrm_calls_total');
    expect([
      (await fetch(`${at(0)}/metrics`)).status,
      (await fetch(`${origin}/metrics`, asked)).status,
    ]).toEqual([401, 404]);
  });

  test('the server answers only a portal that has its secret, and the doctor says so', async () => {
    expect((await fetch(`${at(2)}/hrmserver/open/health`)).status).toBe(403);
    const doctor = runHrm(['doctor'], {
      env: { ...linked, HRM_LINK_SECRET: 'x'.repeat(32), HRM_PROT: '1' },
    });
    stops.push(doctor.stop);
    expect(await doctor.exitCode).toBe(1);
    expect(doctor.output()).toMatch(
      /warn +Settings: HRM_PROT is not a setting[^]*FAIL +Server: It has another HRM_LINK_SECRET/,
    );
  });

  test('under writes, a killed node and a restarted database lose nothing and repeat nothing', async () => {
    const acknowledged: string[] = [];
    let [count, setbacks, isOver] = [0, 0, false];
    const writers = Array.from({ length: 4 }, async () => {
      while (!isOver) {
        const content = `write ${++count}`;
        await eventually('a write to be taken', async () => {
          const { errno } = await call('/sysMessage/send', {
            userIds: [1],
            content,
            requestKey: content,
          }).catch(() => ({}));
          if (errno !== 0) setbacks++;
          return errno === 0;
        });
        acknowledged.push(content);
      }
    });
    const moreWrites = (from = acknowledged.length) =>
      eventually('more writes', () => acknowledged.length > from + 20);

    await moreWrites();
    for (const pid of [whole.process.pid!, ...descendantsOf(whole.process.pid!)])
      process.kill(pid, 'SIGKILL');
    await moreWrites();
    await database.restart(async () => {
      expect((await call('/sysUser', undefined, at(1))).errmsg).toContain('数据库暂时无法连接');
    });
    await moreWrites();
    isOver = true;
    await Promise.all(writers);

    const { data } = await call('/sysMessage/page?limit=1000');
    const stored = data.list
      .map(({ content }: any) => content)
      .filter((content: string) => content.startsWith('write'));
    expect(stored.sort()).toEqual(acknowledged.sort());
    expect(setbacks).toBeGreaterThan(0);
  });
});
