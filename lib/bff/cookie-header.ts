import { parseCookie, stringifySetCookie } from 'cookie';
import { isHttps } from './settings';

export type Cookies = Record<string, string | undefined>;

/** What `Headers` and the read-only headers of a server component have in common. */
export type HeaderSource = Pick<Headers, 'get'>;

export function readCookies(headers: HeaderSource): Cookies {
  return parseCookie(headers.get('cookie') ?? '');
}

/** A Set-Cookie value. No cookie of the portal's can be read by a script. */
export function setCookie(name: string, value: string, seconds: number, path = '/'): string {
  return stringifySetCookie({
    name,
    value,
    path,
    maxAge: seconds,
    httpOnly: true,
    sameSite: 'lax',
    secure: isHttps(),
  });
}

export function clearCookie(name: string, path = '/'): string {
  return setCookie(name, '', 0, path);
}

export function withCookies<Reply extends Response>(response: Reply, cookies: string[]): Reply {
  for (const cookie of cookies) response.headers.append('set-cookie', cookie);
  return response;
}
