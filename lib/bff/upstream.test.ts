import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { startStandInServer, type StandInServer } from '@/testing/stand-in-server';
import { configurePortal } from './testing/portal';
import { sendUpstream } from './upstream';

let server: StandInServer;
beforeAll(async () => {
  server = await startStandInServer();
  configurePortal({ serverUrl: server.url });
});
afterAll(async () => {
  jest.useRealTimers();
  await server.stop();
});

test('a call may take 600 s and no longer', async () => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
  async function callAnsweredAfter(ms: number) {
    server.on('/slow', (_, response) => {
      jest.advanceTimersByTime(ms);
      response.end();
    });
    return (await sendUpstream({ method: 'GET', path: '/slow', headers: {} })).status;
  }
  expect(await callAnsweredAfter(599_999)).toBe(200);
  await expect(callAnsweredAfter(600_000)).rejects.toMatchObject({ status: 504 });
});
