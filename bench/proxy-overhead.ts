import { startService } from '@/testing/service';
import { STAND_IN_TOKEN, startStandInServer } from '@/testing/stand-in-server';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';

const WARM_UP_CALLS = 1000;
const CALLS = 2000;

function timeCall(prefix: string, headers: RequestHeaders): Promise<number> {
  return milliseconds(() => send(`${prefix}/sysUser`, headers).then(dataOf));
}

/** The same small call, direct and through the portal in turn, to a server that answers at once. */
export async function proxyOverhead(): Promise<Figure[]> {
  const server = await startStandInServer();
  const portal = await startService('start', { env: { HRM_SERVER_URL: server.url } });
  try {
    const session = await signIn(portal.origin, 'staff');
    const added: number[] = [];
    for (let count = -WARM_UP_CALLS; count < CALLS; count++) {
      const direct = await timeCall(server.url, { 'hrm-token': STAND_IN_TOKEN });
      const proxied = await timeCall(`${portal.origin}/hrmserver`, session);
      if (count >= 0) added.push(proxied - direct);
    }
    return [
      { name: 'Proxy: time added, median', value: percentile(added, 50), unit: 'ms', target: 3 },
      { name: 'Proxy: time added, 95th percentile', value: percentile(added, 95), unit: 'ms' },
    ];
  } finally {
    await portal.stop();
    await server.stop();
  }
}
