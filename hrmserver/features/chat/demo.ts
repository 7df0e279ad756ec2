import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { Stop } from '@/hrmserver/platform/module';
import { deliverNow } from '@/hrmserver/platform/outbox/deliver';
import type { Services } from '@/hrmserver/platform/services';
import type { ChatService } from '@/lib/common/chat';
import { storedSecret, storedToken } from './credentials';
import { TEST_PURPOSE } from './group-routes';
import { sendToGroup } from './send-to-group';
import { noticeGroups } from './tables';

/** The demo's robots refuse a token that has this word, so that a failure can be tried out. */
const REFUSED_WORD = 'expired';

const GROUPS: { name: string; service: ChatService; token: string; remark: string }[] = [
  { name: '星河全员群', service: 'wecom', token: 'demo-everyone', remark: '全体员工' },
  {
    name: '研发中心',
    service: 'feishu',
    token: 'demo-engineering',
    remark: '平台组、应用组、质量组',
  },
  { name: '市场销售部', service: 'dingtalk', token: 'demo-sales', remark: '华北区、华东区' },
  {
    name: '旧行政群',
    service: 'wecom',
    token: `demo-${REFUSED_WORD}`,
    remark: '机器人已被移除，用来演示发送失败',
  },
];

function answer({ url = '' }: IncomingMessage, response: ServerResponse): void {
  const isKnown = !url.includes(REFUSED_WORD);
  const message = isKnown ? 'ok' : 'invalid webhook url';
  const unknownToken = url.startsWith('/robot/') ? 400101 : 93000;
  const reply = url.startsWith('/open-apis/')
    ? { code: isKnown ? 0 : 19001, msg: message }
    : { errcode: isKnown ? 0 : unknownToken, errmsg: message };
  response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(reply));
}

/** Stands in for all three services on loopback, so that the demo never reaches a real group. */
async function startReceiver({ settings }: Services): Promise<Stop> {
  const server = createServer((request, response) =>
    request.resume().on('end', () => answer(request, response)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  settings.robotUrls = { wecom: url, dingtalk: url, feishu: url };
  return async () => void (await once(server.close(), 'close'));
}

export async function startChatDemo(services: Services): Promise<Stop> {
  const { db, clock, cipher } = services;
  const stop = await startReceiver(services);
  const tests: number[] = [];
  await installOnce(db, 'demo:chat', async (tx) => {
    for (const { token, ...listed } of GROUPS) {
      const values = {
        ...listed,
        ...storedToken(cipher, listed.service, token),
        secret: storedSecret(cipher, listed.service, 'demo-secret'),
        handle: randomUUID(),
        createdAt: clock.now(),
      };
      const group = only(await tx.insert(noticeGroups).values(values).returning());
      const id = await sendToGroup(tx, services, group, {
        key: `demo:chat:${group.id}`,
        purpose: TEST_PURPOSE,
        content: { text: `这是一条测试消息。看到它，说明“${group.name}”可以收到通知。` },
      });
      if (id) tests.push(id);
    }
  });
  await deliverNow(services, tests);
  return stop;
}
