import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { readBody } from './wire';

const FORM = `<!doctype html><html lang="zh"><title>统一登录</title><link rel="icon" href="data:,">
<h1>统一登录</h1><form method="post"><label>账号 <input name="account"></label><button>进入</button></form>`;

/**
 * A company's sign-on page. It remembers who has signed in and sends them straight back, which is
 * how a portal that went there again for every refused token would come to loop.
 */
export function centralPage(issue: (loginName: string, providerToken: string) => string) {
  const seen: string[] = [];

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url!, 'http://central');
    const back = searchParams.get('redirect');
    seen.push(`${request.method} ${pathname}`);
    if (!back) return void response.writeHead(400).end('redirect is missing');
    if (pathname === '/logout') {
      return void response
        .writeHead(302, { location: back, 'set-cookie': 'central=; Max-Age=0' })
        .end();
    }

    const remembered = /\bcentral=(\w+)/.exec(request.headers.cookie ?? '')?.[1];
    const account = (await readBody(request)).body.account ?? remembered;
    if (!account) {
      return void response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(FORM);
    }
    // As long as a JWT with many claims, so that the two tokens do not fit one cookie.
    const providerToken = `sso-${randomUUID().repeat(100)}`;
    const location = new URL(back);
    location.searchParams.set('token', issue(account, providerToken));
    location.searchParams.set('ssoToken', providerToken);
    response.writeHead(302, { location: location.href, 'set-cookie': `central=${account}` }).end();
  }

  return { seen, serve };
}
