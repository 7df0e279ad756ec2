import { once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { afterAll, beforeAll, beforeEach } from '@jest/globals';
import { START_TIMEOUT_MS, startService, type Service } from '@/testing/service';
import { startStandInServer, type StandInServer } from '@/testing/stand-in-server';
import { cookieHeader } from './portal';

interface Sending {
  method?: string;
  /** `undefined` leaves out the cookie or the origin, which are otherwise those of a signed-in page. */
  headers?: OutgoingHttpHeaders;
  body?: string | Buffer;
}

/** The built portal, in front of a stand-in server, for the tests of one file. */
export function runningPortal(env: Record<string, string> = {}) {
  const rig = {
    portal: undefined as unknown as Service,
    server: undefined as unknown as StandInServer,
    cookie: '',

    /** Unlike `fetch`, this sends the path exactly as it is written. */
    open(path: string, { method = 'GET', headers }: Sending = {}) {
      const all = { cookie: rig.cookie, origin: rig.portal.origin, ...headers };
      const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
      return http.request(rig.portal.origin, {
        path,
        method,
        headers: given,
        agent: false,
        maxHeaderSize: 64 * 1024,
      });
    },

    async send(path: string, sending: Sending = {}) {
      const length = sending.body && { 'content-length': Buffer.byteLength(sending.body) };
      const request = rig.open(path, { ...sending, headers: { ...length, ...sending.headers } });
      const [response] = (await once(request.end(sending.body), 'response')) as [IncomingMessage];
      const bytes = Buffer.concat(await response.toArray());
      const { statusCode: status, headers } = response;
      return { status, headers, bytes, text: String(bytes), json: () => JSON.parse(String(bytes)) };
    },

    signIn(loginName = 'wang', path = '/hrmserver/sysUser/login', cookie?: string) {
      const body = JSON.stringify({ loginName, password: 'secret' });
      return rig.send(path, { method: 'POST', body, headers: { cookie } });
    },
  };

  beforeAll(async () => {
    rig.server = await startStandInServer();
    rig.portal = await startService('start', { env: { HRM_SERVER_URL: rig.server.url, ...env } });
    rig.cookie = cookieHeader((await rig.signIn()).headers['set-cookie']!);
  }, START_TIMEOUT_MS);
  beforeEach(() => rig.server.reset());
  afterAll(async () => {
    await rig.portal?.stop();
    await rig.server.stop();
  });
  return rig;
}
