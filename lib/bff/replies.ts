import { localeOf, type Text } from '@/lib/common/locale';
import { Errno, type Envelope } from '@/lib/contract/errno';
import { withCookies, type HeaderSource } from './cookie-header';

const NOT_CACHED = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

const REFUSALS = {
  signedOut: [200, Errno.signedOut, { zh: '请先登录', en: 'Please sign in' }],
  bindExpired: [
    200,
    Errno.refused,
    { zh: '绑定已过期，请重新单点登录', en: 'This has expired. Use single sign-on again' },
  ],
  badPath: [400, Errno.badValue, { zh: '请求路径不合法', en: 'The path is not allowed' }],
  badBody: [
    400,
    Errno.badValue,
    { zh: '请求内容须为 JSON 对象', en: 'The body must be a JSON object' },
  ],
  crossOrigin: [
    403,
    Errno.forbidden,
    {
      zh: '已拒绝：请求的 Origin 不是本站',
      en: 'Refused: the request does not name this site as its Origin',
    },
  ],
  noSuchCall: [404, Errno.notFound, { zh: '接口不存在', en: 'There is no such call' }],
  noSuchFile: [
    404,
    Errno.notFound,
    { zh: '门户不提供这个地址的文件', en: 'The portal serves no file from that address' },
  ],
  tooLarge: [413, Errno.tooLarge, { zh: '请求内容过大', en: 'The request is too large' }],
  unreachable: [502, Errno.internal, { zh: '无法连接服务器', en: 'The server cannot be reached' }],
  badReply: [
    502,
    Errno.internal,
    { zh: '无法识别服务器的响应', en: "The server's reply cannot be understood" },
  ],
  timedOut: [504, Errno.internal, { zh: '服务器响应超时', en: 'The server took too long' }],
} satisfies Record<string, [status: number, errno: number, message: Text]>;

/** Something that the portal refuses, or fails at, by itself. */
export class Refusal extends Error {
  constructor(
    readonly reason: keyof typeof REFUSALS,
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }

  get status(): number {
    return REFUSALS[this.reason][0];
  }

  toEnvelope(language: string | null): Envelope {
    const [, errno, message] = REFUSALS[this.reason];
    return { errno, errmsg: message[localeOf(language)] };
  }

  toResponse(headers: HeaderSource, status = this.status): Response {
    return envelopeReply(this.toEnvelope(headers.get('accept-language')), status);
  }
}

export function envelopeReply(envelope: Envelope, status = 200): Response {
  return Response.json(envelope, { status, headers: NOT_CACHED });
}

/** Tells a page's script where to go next. */
export function goTo(redirect: string, cookies: string[]): Response {
  return withCookies(envelopeReply({ errno: Errno.ok, data: { redirect } }), cookies);
}

export function redirectTo(location: string, cookies: string[] = []): Response {
  const headers = { ...NOT_CACHED, location, 'referrer-policy': 'no-referrer' };
  return withCookies(new Response(null, { status: 303, headers }), cookies);
}

export type Handler = (request: Request) => Promise<Response>;

/** Makes a route handler that may throw a `Refusal`. */
export function route(handler: Handler): Handler {
  return async (request) => {
    try {
      return await handler(request);
    } catch (error) {
      if (error instanceof Refusal) return error.toResponse(request.headers);
      throw error;
    }
  };
}
