import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { WebSocket } from 'ws';
import { STAND_IN_TOKEN, STAND_IN_USER_ID } from '@/testing/stand-in-server';
import { runningPortal } from '../testing/running-portal';

const rig = runningPortal({ HRM_SERVER_SOCKET_PATH: '/ws/{userId}' });
const OWN = `/hrmserver/message-center/${STAND_IN_USER_ID}`;

function connect(path: string, headers = {}) {
  const { origin } = rig.portal;
  return new WebSocket(origin.replace('http', 'ws') + path, {
    headers: { origin, cookie: rig.cookie, ...headers },
  });
}

async function connectBoth(path = OWN) {
  const browser = connect(path);
  const [[server, request]] = await Promise.all([
    once(rig.server.sockets, 'connection'),
    once(browser, 'open'),
  ]);
  return { browser, server, request };
}

test.each([OWN, `/hrm/web${OWN}`])('%s carries messages both ways', async (path) => {
  const { browser, server, request } = await connectBoth(path);
  expect(request.url).toBe(`/hrmserver/ws/${STAND_IN_USER_ID}`);
  expect(request.headers['hrm-token']).toBe(STAND_IN_TOKEN);

  browser.send('{"content":"心跳"}');
  expect(String((await once(server, 'message'))[0])).toBe('{"content":"心跳"}');
  server.send(`你好 ${STAND_IN_TOKEN}`);
  const [message, isBinary] = await once(browser, 'message');
  expect([String(message), isBinary]).toEqual([expect.stringMatching(/^你好 \*+$/), false]);

  browser.close();
  await once(server, 'close');
});

test("the server's closing reaches the browser with its code", async () => {
  const { browser, server } = await connectBoth();
  server.close(4001);
  expect((await once(browser, 'close'))[0]).toBe(4001);
});

test('a message over 64 kB closes the socket', async () => {
  const { browser } = await connectBoth();
  browser.send('x'.repeat(70_000));
  expect((await once(browser, 'close'))[0]).toBe(1009);
});

test.each([
  ['no session', OWN, { cookie: '' }, 401],
  ['another origin', OWN, { origin: 'http://other.test' }, 403],
  ["someone else's id", '/hrmserver/message-center/8', {}, 403],
  ['another path', '/hrmserver/other/7', {}, 404],
])('a socket with %s is refused', async (_, path, headers, status) => {
  const [error] = await once(connect(path, headers), 'error');
  expect(error.message).toBe(`Unexpected server response: ${status}`);
});
