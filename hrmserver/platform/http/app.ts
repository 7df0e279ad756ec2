import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { localeOf, type Locale } from '@/lib/common/locale';
import { API_PREFIX, BACKGROUND_HEADER, REQUEST_ID_HEADER, TOKEN_NAME } from '@/lib/common/paths';
import { hasPermission } from '@/lib/common/permissions';
import { pathFields, type Access, type Call } from '@/lib/contract/call';
import { Errno, type Envelope } from '@/lib/contract/errno';
import { isDatabaseAway } from '../database/away';
import { findSessionUser } from '../identity/sessions';
import type { User } from '../identity/user';
import { forbidden, Refusal, signedOut } from '../refusal';
import type { Services } from '../services';
import { explainDiskFailure } from '../storage/disk-room';
import { StoreFailure } from '../storage/store-failure';
import { isFromPortal, isSecret } from './guards';
import { JsonReply } from './json-reply';
import { createDoor, type Door } from './overload';
import { checkInput, readBody, readFields } from './read-request';
import { discardUploads, readUpload, type Upload } from './read-upload';
import type { Route } from './route';

type Env = { Bindings: HttpBindings };

const INTERNAL_ERROR = new Refusal(Errno.internal, {
  zh: '服务器错误，请联系管理员！',
  en: 'Server error; please contact your administrator.',
});

const DATABASE_AWAY = new Refusal(Errno.internal, {
  zh: '数据库暂时无法连接，请稍后再试；重新提交前请先确认是否已保存',
  en: "The database can't be reached just now. Try again shortly, and look whether your change was saved before you repeat it.",
});

const NO_SUCH_CALL = new Refusal(Errno.notFound, { zh: '接口不存在', en: 'There is no such call' });

const NOT_OUR_PORTAL = new Refusal(Errno.internal, {
  zh: '门户与服务器的 HRM_LINK_SECRET 不一致，请联系运维人员',
  en: "The portal's HRM_LINK_SECRET is not the server's; tell whoever runs the service",
});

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
  app.get(`${API_PREFIX}/metrics`, (http) => giveMetrics(services, http));
  app.use(async (http, next) =>
    isFromPortal(services, http.env.incoming)
      ? next()
      : new JsonReply(envelopeOf(NOT_OUR_PORTAL, localeIn(http)), 403).sendTo(http.env.outgoing),
  );
  const door = createDoor();
  for (const route of routes) {
    const path = route.call.path.replace(/\{(\w+)\}/g, ':$1').replace(/\/$/, '');
    app.on(route.call.method, API_PREFIX + path, async (http) => {
      const answered = await answer(services, door, route, http);
      return answered instanceof JsonReply ? answered.sendTo(http.env.outgoing) : answered;
    });
  }
  app.notFound((http) =>
    new JsonReply(envelopeOf(NO_SUCH_CALL, localeIn(http)), 404).sendTo(http.env.outgoing),
  );
  return app;
}

async function giveMetrics(
  { settings, metrics, db }: Services,
  http: Context<Env>,
): Promise<Response> {
  const { metricsToken } = settings;
  if (!metricsToken) return http.text('Set HRM_METRICS_TOKEN to have metrics.', 404);
  if (!isSecret(http.req.header('Authorization'), `Bearer ${metricsToken}`))
    return http.text('Give HRM_METRICS_TOKEN as a bearer token.', 401);
  return http.text(await metrics.asText(db), 200, { 'Content-Type': 'text/plain; version=0.0.4' });
}

async function answer(
  shared: Services,
  door: Door,
  route: Route,
  http: Context<Env>,
): Promise<Response | JsonReply> {
  const { call } = route;
  // The pattern and not the address, which may hold a link's token or a search for someone's number.
  const name = `${call.method} ${call.path}`;
  const log = shared.log.child({ requestId: http.req.header(REQUEST_ID_HEADER), call: name });
  const [services, began] = [{ ...shared, log }, performance.now()];
  const ended: { errno: number; userId?: number } = { errno: Errno.ok };
  const locale = localeIn(http);
  const header = (name: string): string | undefined => http.req.header(name);
  const uploads: Upload[] = [];
  try {
    const user = await door(() =>
      findSessionUser(services, header(TOKEN_NAME), { keepAlive: !header(BACKGROUND_HEADER) }),
    );
    ended.userId = user?.id;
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
    if (!(error instanceof Refusal)) log.error({ err: error }, 'A call failed');
    const refusal = refusalFor(explainDiskFailure(error));
    ended.errno = refusal.errno;
    const status = call.format === 'file' ? (FILE_STATUS[refusal.errno] ?? 400) : 200;
    return new JsonReply(envelopeOf(refusal, locale), status);
  } finally {
    const ms = performance.now() - began;
    const outcome =
      ended.errno === Errno.ok ? 'ok' : ended.errno === Errno.internal ? 'error' : 'refused';
    services.metrics.countCall(name, outcome, ms / 1000);
    log.info({ ...ended, ms: Math.round(ms) }, 'A call was answered');
    await discardUploads(uploads);
  }
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof StoreFailure) return new Refusal(Errno.internal, error.text);
  if (isDatabaseAway(error)) return DATABASE_AWAY;
  return error instanceof Refusal ? error : INTERNAL_ERROR;
}

function requireAccess(access: Access, user: User | undefined): void {
  if (access.kind === 'anyone') return;
  if (!user) throw signedOut();
  if (access.kind === 'permission' && !hasPermission(user, [access.permission])) throw forbidden();
}

/** The schema keeps only the fields that it declares, so none leaks by accident. */
function reply(call: Call, result: unknown, locale: Locale): JsonReply {
  const data = call.reply.parse(result);
  if (call.format === 'bare') return new JsonReply(data);
  return new JsonReply({ errno: Errno.ok, errmsg: { zh: '成功', en: 'OK' }[locale], data });
}

function envelopeOf({ errno, text, fields }: Refusal, locale: Locale): Envelope {
  const worded = Object.entries(fields ?? {}).map(([name, message]) => [name, message[locale]]);
  return { errno, errmsg: text[locale], data: fields && { fields: Object.fromEntries(worded) } };
}

function localeIn(http: Context<Env>): Locale {
  return localeOf(http.req.header('Accept-Language'));
}
