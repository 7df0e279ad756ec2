import { Errno } from '@/lib/contract/errno';
import { reportProviderLogout } from '@/lib/contract/sso';
import { route } from '../replies';
import { readSmallBody } from '../small-body';
import { askSignOn } from './ask-sign-on';

/** The provider calls this itself, with no cookie or Origin. What it posts is the only proof. */
export const backchannelLogout = route(async (request) => {
  const form = await readSmallBody(request);
  const { errno } = await askSignOn(reportProviderLogout, { form }, request.headers);
  const headers = { 'cache-control': 'no-store' };
  if (errno === Errno.ok) return new Response(null, { headers });
  return Response.json({ error: 'invalid_request' }, { status: 400, headers });
});
