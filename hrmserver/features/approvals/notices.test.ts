import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { MINUTE } from '@/hrmserver/platform/clock';
import { systemSender } from '@/hrmserver/platform/mailer/tables';
import { sweep } from '@/hrmserver/platform/outbox/deliver';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { addKind, step } from './testing/access-probes';

const APP = { key: 'app-key', secret: 'app-secret', agentId: 7 };

needs('postgres')('telling an approver outside the portal', () => {
  let server: TestServer, admin: Client, mei: Client;
  const dingTalk = { token: 'first-token', tokensGiven: 0, notices: [] as any[] };

  /** DingTalk's three calls, which answer their errors inside HTTP 200. */
  const standIn = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://dingtalk.test');
    const body: any = request.method === 'POST' ? await json(request) : {};
    const answer = () => {
      if (pathname === '/gettoken') {
        dingTalk.tokensGiven += 1;
        return searchParams.get('appsecret') === APP.secret
          ? { access_token: dingTalk.token, expires_in: 7200 }
          : { errcode: 40089 };
      }
      if (searchParams.get('access_token') !== dingTalk.token) return { errcode: 40014 };
      if (pathname === '/topapi/v2/user/getbymobile')
        return body.mobile === '13900000001'
          ? { result: { userid: 'ding-1' } }
          : { errcode: 60121 };
      return pathname === '/topapi/message/corpconversation/asyncsend_v2'
        ? { task_id: dingTalk.notices.push(body) }
        : { errcode: 404 };
    };
    response.end(JSON.stringify({ errcode: 0, errmsg: '', ...answer() }));
  });

  beforeAll(async () => {
    await once(standIn.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(standIn.address() as AddressInfo).port}`;
    server = await startTestServer({
      dingTalkApp: APP,
      robotUrls: { dingtalk: url, wecom: url, feishu: url },
    });
    [admin, mei] = [await server.signIn('admin'), await server.addUser('mei')];
  });
  afterAll(async () => {
    await server.stop();
    standIn.close();
  });

  async function ask(name: string, mobile: string) {
    const approver = await server.addUser(name);
    await server.db.insert(staffRecords).values({ userId: approver.id, mobile });
    const kindId = await addKind(admin, [step('one', [approver])]);
    const { id } = await mei.ok('POST /approval/submit', { kindId, values: { note: '私事' } });
    return `http://portal.test/hrm/web/approve/center?id=${id}`;
  }
  const tried = (keyword: string) =>
    eventually('a try', async () => {
      const [row] = (await admin.ok('GET /dingMsgRecord/page', { keyword })).list;
      return (row?.error || row?.status === 'sent') && row.status !== 'sending' && row;
    });

  test('a work notice has the link and none of the form, and survives a lapsed token', async () => {
    const link = await ask('first', '13900000001');
    expect(await tried('first')).toMatchObject({ status: 'sent', purpose: 'Work notice' });
    const content = `待您审批：mei的测试\n2026-03-02 09:00:00\n${link}`;
    expect(dingTalk.notices).toEqual([
      { agent_id: 7, userid_list: 'ding-1', msg: { msgtype: 'text', text: { content } } },
    ]);

    await ask('unknown', '13900000002');
    expect(await tried('unknown')).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('mobile number'),
    });
    expect(dingTalk.tokensGiven).toBe(1);

    dingTalk.token = 'second-token';
    await ask('later', '13900000001');
    expect(await tried('later')).toMatchObject({ status: 'pending' });
    server.advance(10 * MINUTE);
    await sweep(server.services);
    expect([(await tried('later')).status, dingTalk.notices.length]).toEqual(['sent', 2]);
  });

  test('a mail is queued once a system sender exists', async () => {
    const mails = () => server.db.select().from(outbox).where(eq(outbox.channel, 'system-mail'));
    expect(await mails()).toEqual([]);
    const smtp = {
      host: '127.0.0.1',
      port: await freePort(),
      security: 'none',
      user: '',
      password: '',
    };
    await server.db
      .insert(systemSender)
      .values({ name: 'HR', address: 'system@corp.test', smtp } as any);
    const link = await ask('reader', '');
    const [mail] = await mails();
    expect(JSON.parse(server.services.cipher.decrypt(mail!.payload))).toMatchObject({
      to: 'reader@corp.test',
      link,
    });
  });
});
