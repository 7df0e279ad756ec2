import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { localeOf, type Locale } from '@/lib/common/locale';
import { API_PREFIX, BACKGROUND_HEADER, TOKEN_NAME } from '@/lib/common/paths';
import { hasPermission } from '@/lib/common/permissions';
import { pathFields, type Access, type Call } from '@/lib/contract/call';
import { Errno, type Envelope } from '@/lib/contract/errno';
import { findSessionUser } from '../identity/sessions';
import type { User } from '../identity/user';
import { forbidden, Refusal, signedOut } from '../refusal';
import type { Services } from '../services';
import { checkInput, readBody, readFields } from './read-request';
import { discardUploads, readUpload, type Upload } from './read-upload';
import type { Route } from './route';

type Env = { Bindings: HttpBindings };

const INTERNAL_ERROR = new Refusal(Errno.internal, {
  zh: '服务器错误，请联系管理员！',
  en: 'Server error; please contact your administrator.',
});

const NO_SUCH_CALL = new Refusal(Errno.notFound, { zh: '接口不存在', en: 'There is no such call' });

/** A browser fetches a file by itself, and only understands HTTP. */
const FILE_STATUS: Record<number, number> = {
  [Errno.signedOut]: 401,
  [Errno.forbidden]: 403,
  [Errno.notFound]: 404,
  [Errno.tooLarge]: 413,
  [Errno.internal]: 500,
};

export function createApp(services: Services): Hono<Env> {
  const app = new Hono<Env>({ strict: false });
  const routes = services.modules.flatMap((module) => module.routes ?? []);
  // Fixed paths go first, or `/emailInfo/{id}` would take `/emailInfo/userEmailList`.
  routes.sort((a, b) => pathFields(a.call).length - pathFields(b.call).length);
  for (const route of routes) {
    const path = route.call.path.replace(/\{(\w+)\}/g, ':$1').replace(/\/$/, '');
    app.on(route.call.method, API_PREFIX + path, (http) => answer(services, route, http));
  }
  app.notFound((http) => json(envelopeOf(NO_SUCH_CALL, localeIn(http)), 404));
  return app;
}

async function answer(services: Services, route: Route, http: Context<Env>): Promise<Response> {
  const { call } = route;
  const locale = localeIn(http);
  const header = (name: string): string | undefined => http.req.header(name);
  const uploads: Upload[] = [];
  try {
    const user = await findSessionUser(services, header(TOKEN_NAME), {
      keepAlive: !header(BACKGROUND_HEADER),
    });
    requireAccess(call.access, user);

    const { incoming } = http.env;
    const body = call.upload
      ? await readUpload(incoming, services, call.upload, uploads)
      : await readBody(incoming, call);
    const query = readFields(new URL(http.req.url).searchParams, call);
    const input = checkInput(call, { ...query, ...body, ...http.req.param() });

    // Only the portal reaches this server, and it sets the header itself.
    const address = header('X-Forwarded-For') ?? incoming.socket.remoteAddress ?? '';
    const caller = { ...services, user, locale, address, userAgent: header('User-Agent') };
    const result = await route.run({ ...caller, input, uploads, header });
    return result instanceof Response ? result : reply(call, result, locale);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      services.log.error({ err: error, call: `${call.method} ${call.path}` }, 'A call failed');
    }
    const refusal = error instanceof Refusal ? error : INTERNAL_ERROR;
    const status = call.format === 'file' ? (FILE_STATUS[refusal.errno] ?? 400) : 200;
    return json(envelopeOf(refusal, locale), status);
  } finally {
    await discardUploads(uploads);
  }
}

function requireAccess(access: Access, user: User | undefined): void {
  if (access.kind === 'anyone') return;
  if (!user) throw signedOut();
  if (access.kind === 'permission' && !hasPermission(user, [access.permission])) throw forbidden();
}

/** The schema keeps only the fields that it declares, so none leaks by accident. */
function reply(call: Call, result: unknown, locale: Locale): Response {
  const data = call.reply.parse(result);
  if (call.format === 'bare') return json(data);
  return json({ errno: Errno.ok, errmsg: { zh: '成功', en: 'OK' }[locale], data });
}

function envelopeOf({ errno, text, fields }: Refusal, locale: Locale): Envelope {
  const worded = Object.entries(fields ?? {}).map(([name, message]) => [name, message[locale]]);
  return { errno, errmsg: text[locale], data: fields && { fields: Object.fromEntries(worded) } };
}

function localeIn(http: Context<Env>): Locale {
  return localeOf(http.req.header('Accept-Language'));
}

export function json(body: unknown, status = 200): Response {
  const headers = {
    'Content-Type': 'application/json; charset=utf-8',
    'Cache-Control': 'no-store',
  };
  return new Response(JSON.stringify(body), { status, headers });
}
