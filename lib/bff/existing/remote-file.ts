import { API_PREFIX, PORTAL_API_PREFIX } from '@/lib/common/paths';
import { remoteAddress } from '@/lib/common/remote-files';
import { credentialHeaders, type Credentials } from '../credentials';
import { parseCallPath, type CallPath } from '../proxy/call-path';
import { isRead } from '../proxy/call-rules';
import { relayReply } from '../proxy/reply';
import { forwardedHeaders } from '../proxy/request-headers';
import { maskText } from '../proxy/token-mask';
import { Refusal } from '../replies';
import { portalSettings } from '../settings';
import { sendUpstream, serverUrl } from '../upstream';
import { inwards } from './translate-json';

/** A mail can name any of these addresses as a picture, so none may do more than read. */
function isHarmless({ path, query }: CallPath): boolean {
  const isSessionCall = /\/(login|logout)\b/i.test(parseCallPath(path)?.meaning ?? '/login');
  return (
    !isSessionCall &&
    new URLSearchParams(query).getAll('delete').every((value) => value === 'false')
  );
}

/** Fetches one of the server's files, from a host that the settings name and from no other. */
export async function relayRemoteFile(
  request: Request,
  call: CallPath,
  session: Credentials,
): Promise<Response> {
  const address = remoteAddress(PORTAL_API_PREFIX + call.path) ?? '';
  const prefix = portalSettings().existing?.filePrefixes.find((one) => address.startsWith(one));
  if (!prefix || !isRead(request.method) || !isHarmless(call)) throw new Refusal('noSuchFile');

  const { origin } = new URL(prefix);
  const path = address.slice(origin.length);
  // The server under another name gets the token. A plain file store has no use for it.
  const isServer = origin === new URL(serverUrl()).origin || path.startsWith(`${API_PREFIX}/`);
  const reply = await sendUpstream({
    origin,
    method: request.method,
    signal: request.signal,
    path: path + call.query,
    headers: { ...forwardedHeaders(request.headers), ...(isServer && credentialHeaders(session)) },
  });
  const { location } = reply.headers;
  const response = await relayReply(
    request,
    { ...reply, headers: { ...reply.headers, location: undefined } },
    call.path,
    session,
  );
  if (location && URL.canParse(location, address)) {
    response.headers.set('location', maskText(inwards(new URL(location, address).href), session));
  }
  return response;
}
