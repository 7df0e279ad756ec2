import { Errno, type Envelope } from '@/lib/contract/errno';
import { readRememberedAddress } from '../addresses';
import { askServer } from '../ask-server';
import { isUsableToken } from '../credentials';
import { envelopeReply, goTo, Refusal } from '../replies';
import { completeSignIn } from '../sign-in';
import { isRecord, readJsonBody } from '../small-body';

/** Servers answer with `data.token`, or with the token as the whole of `data`. */
export function tokenIn({ data }: Envelope): string {
  const token = isRecord(data) ? data.token : data;
  if (!isUsableToken(token)) throw new Refusal('badReply');
  return token;
}

/** Some servers send a token with a refusal too, such as one that asks for a new password. */
function withoutToken({ errno, errmsg, data }: Envelope): Envelope {
  const fields = isRecord(data) ? data.fields : undefined;
  return { errno, errmsg, data: fields ? { fields } : undefined };
}

/** The browser gets a reply of the portal's own making, so nothing of the server's can leak. */
export async function login(request: Request): Promise<Response> {
  const body = await readJsonBody(request);
  const reply = await askServer('POST', '/sysUser/login', { caller: request.headers, body });
  if (reply.errno !== Errno.ok) return envelopeReply(withoutToken(reply));

  const { redirect, cookies } = await completeSignIn(
    request.headers,
    { token: tokenIn(reply), via: 'password', loginName: String(body.loginName).trim() },
    readRememberedAddress(request.headers),
  );
  return goTo(redirect, cookies);
}
