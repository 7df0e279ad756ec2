// The three services' group robots on loopback, holding callers to their documented rules. It shares
// no code with the sender.
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { ChatService } from '@/lib/common/chat';

export interface Said {
  at: Date;
  text: string;
  title?: string;
  url?: string;
  picture?: string;
}

/** An error code, an HTTP reply, or a dropped connection after the message was or was not taken. */
export type Mishap = number | { status: number; body: string } | 'takeAndDrop' | 'drop';

export interface TestRobot {
  service: ChatService;
  token: string;
  secret?: string;
  /** What its group has seen. */
  said: Said[];
  /** The codes with which it refused a caller who broke a rule. */
  broken: number[];
  /** What happens to its next calls. */
  mishaps: Mishap[];
  calls: number[];
  blockedUntil: number;
}

interface Call {
  robot: TestRobot;
  query: URLSearchParams;
  body: any;
  size: number;
  now: number;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const callsWithin = ({ robot, now }: Call, span: number) =>
  robot.calls.filter((at) => at > now - span).length;

function wecom(call: Call): number | Omit<Said, 'at'> {
  const { msgtype, text, news } = call.body;
  if (callsWithin(call, MINUTE) > 20) return 45009;
  if (msgtype === 'text') {
    if (!text?.content) return 44004;
    return Buffer.byteLength(text.content) > 2048 ? 40058 : { text: text.content };
  }
  if (msgtype !== 'news') return 40008;
  const [{ title, description = '', url, picurl }] = news.articles;
  // The real one cuts these two, wherever the limit falls.
  const isLong = Buffer.byteLength(title) > 128 || Buffer.byteLength(description) > 512;
  return !title || !url || isLong ? 40058 : { title, text: description, url, picture: picurl };
}

function dingtalk(call: Call): number | Omit<Said, 'at'> {
  const { robot, query, body, now } = call;
  if (callsWithin(call, MINUTE) > 20) robot.blockedUntil = now + 10 * MINUTE;
  if (now < robot.blockedUntil) return 410100;
  if (robot.secret) {
    const timestamp = query.get('timestamp');
    const sign = createHmac('sha256', robot.secret).update(`${timestamp}\n${robot.secret}`);
    if (Math.abs(Number(timestamp) - now) > HOUR) return 310000;
    if (query.get('sign') !== sign.digest('base64')) return 310000;
  }
  if (call.size > 20_000) return 460101;
  if (body.msgtype === 'text') return body.text?.content ? { text: body.text.content } : 40035;
  if (body.msgtype !== 'link') return 400105;
  const { title, text, messageUrl, picUrl } = body.link;
  return title && text && messageUrl ? { title, text, url: messageUrl, picture: picUrl } : 40035;
}

function feishu(call: Call): number | Omit<Said, 'at'> {
  const { robot, body, now } = call;
  if (callsWithin(call, MINUTE) > 100 || callsWithin(call, 1000) > 5) return 11232;
  if (robot.secret) {
    const sign = createHmac('sha256', `${body.timestamp}\n${robot.secret}`).update('');
    if (Math.abs(Number(body.timestamp) * 1000 - now) > HOUR) return 19021;
    if (body.sign !== sign.digest('base64')) return 19021;
  }
  if (call.size > 20_000) return 9499;
  if (body.msg_type === 'text') return body.content?.text ? { text: body.content.text } : 9499;
  if (body.msg_type !== 'post') return 9499;
  const { title, content } = body.content.post.zh_cn;
  const tagged = (name: string) => content.flat().find(({ tag }: any) => tag === name);
  return { title, text: tagged('text')?.text ?? '', url: tagged('a')?.href };
}

const RULES = { wecom, dingtalk, feishu };
const UNKNOWN_TOKEN = { wecom: 93000, dingtalk: 300005, feishu: 19001 };

function addressed({ pathname, searchParams }: URL): [ChatService, string | null | undefined] | [] {
  if (pathname === '/cgi-bin/webhook/send') return ['wecom', searchParams.get('key')];
  if (pathname === '/robot/send') return ['dingtalk', searchParams.get('access_token')];
  const hook = /^\/open-apis\/bot\/v2\/hook\/([^/]+)$/.exec(pathname);
  return hook ? ['feishu', hook[1]] : [];
}

function answer(response: ServerResponse, service: ChatService, code: number, words = 'refused') {
  const message = code === 0 ? 'ok' : words;
  const body = service === 'feishu' ? { code, msg: message } : { errcode: code, errmsg: message };
  response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
}

export type TestRobots = Awaited<ReturnType<typeof startRobots>>;

export async function startRobots(clock: () => Date) {
  const robots: TestRobot[] = [];
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    const url = new URL(request.url!, 'http://robots.test');
    const [service, token] = addressed(url);
    const isJson = request.headers['content-type']?.startsWith('application/json');
    if (!service || request.method !== 'POST' || !isJson) return response.writeHead(404).end();
    const robot = robots.find((one) => one.service === service && one.token === token);
    if (!robot) return answer(response, service, UNKNOWN_TOKEN[service], `no such token ${token}`);

    const at = clock();
    robot.calls.push(at.getTime());
    const mishap = robot.mishaps.shift();
    if (mishap === 'drop') return response.destroy();
    if (typeof mishap === 'number') return answer(response, service, mishap);
    if (typeof mishap === 'object') return response.writeHead(mishap.status).end(mishap.body);

    const body = JSON.parse(bytes.toString());
    const result = RULES[service]({
      robot,
      query: url.searchParams,
      body,
      size: bytes.length,
      now: at.getTime(),
    });
    if (typeof result === 'number') {
      robot.broken.push(result);
      return answer(response, service, result);
    }
    robot.said.push({ ...result, at });
    return mishap === 'takeAndDrop' ? response.destroy() : answer(response, service, 0);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;

  return {
    urls: { wecom: url, dingtalk: url, feishu: url },
    add(service: ChatService, secret?: string) {
      const robot: TestRobot = {
        service,
        secret,
        token: randomUUID(),
        said: [],
        broken: [],
        mishaps: [],
        calls: [],
        blockedUntil: 0,
      };
      robots.push(robot);
      return robot;
    },
    /** Connections are refused until `resume`. */
    stop: () => once(server.close(), 'close'),
    resume: () => once(server.listen(port, '127.0.0.1'), 'listening'),
  };
}
