import { portalSettings } from './settings';
import { sendUpstream } from './upstream';

const TIMEOUT_MS = 5000;

async function canServerServe(): Promise<boolean> {
  // An existing server has no health call. Any answer to a call that it does have shows it is up.
  const bundled = !portalSettings().existing;
  const path = bundled ? '/open/health' : '/sysUser';
  const reply = await sendUpstream({ method: 'GET', path, headers: {}, timeoutMs: TIMEOUT_MS });
  reply.body.on('error', () => {}).resume();
  return bundled ? reply.status === 200 : reply.status < 500;
}

export async function health(): Promise<Response> {
  const isUp = await canServerServe().catch(() => false);
  return Response.json(
    { status: isUp ? 'ok' : 'unavailable' },
    { status: isUp ? 200 : 503, headers: { 'cache-control': 'no-store' } },
  );
}
