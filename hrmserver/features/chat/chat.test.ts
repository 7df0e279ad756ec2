import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { readSheet } from 'read-excel-file/node';
import { auditEntries } from '@/hrmserver/platform/audit/tables';
import { MINUTE } from '@/hrmserver/platform/clock';
import { deliverNow, sweep } from '@/hrmserver/platform/outbox/deliver';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { CHAT_SERVICES } from '@/lib/common/chat';
import { needs } from '@/testing/needs';
import { sendToGroup } from './send-to-group';
import { chatMessages, noticeGroups } from './tables';
import { addGroup } from './testing/groups';
import { startRobots, type Mishap, type TestRobots } from './testing/robots';

needs('postgres')('chat groups', () => {
  let server: TestServer, robots: TestRobots, hr: Client;
  beforeAll(async () => {
    robots = await startRobots(() => server.services.clock.now());
    server = await startTestServer({ robotUrls: robots.urls, sessionIdleMinutes: 1440 });
    hr = await server.addUser('hr', ['staff', 'hr']);
  }, 60_000);
  afterAll(async () => {
    await server.stop();
    await robots.stop();
  });

  const sendTest = ({ id }: any) => hr.ok('POST /noticeGroup/test', { id });
  const logOf = async (keyword: string) =>
    (await hr.ok('GET /dingMsgRecord/page', { keyword, limit: 100 })).list;
  async function after(minutes: number) {
    server.advance(minutes * MINUTE);
    await sweep(server.services);
  }
  function queue(group: any, count: number) {
    return server.db.transaction(async (tx) => {
      const ids: number[] = [];
      for (let at = 0; at < count; at++) {
        const message = {
          key: `${group.id}:${at}`,
          purpose: { zh: '通知', en: 'Notice' },
          content: { text: `第 ${at} 条` },
        };
        ids.push(
          (await sendToGroup(tx, server.services, { ...group, name: group.groupName }, message))!,
        );
      }
      return ids;
    });
  }

  test('a token is taken from a pasted address, stored encrypted, and never shown again', async () => {
    const robot = robots.add('dingtalk', 'SEC-a-signing-secret');
    const form = {
      groupName: '=研发群',
      wxToken: `https://robots.invalid/robot/send?access_token=${robot.token}`,
      secret: robot.secret,
    };
    expect((await hr.call('POST /noticeGroup/create', form)).errmsg).toMatch(/choose DingTalk/);
    const { id } = await hr.ok('POST /noticeGroup/create', { ...form, service: 'dingtalk' });
    const group = await hr.ok('GET /noticeGroup/get', { id });
    expect(group).toMatchObject({ groupName: '=研发群', service: 'dingtalk', isSigned: true });

    // The handle goes back as it came, and both secrets stay.
    await hr.ok('PUT /noticeGroup/update', { ...group, remark: '二楼' });
    expect(await sendTest(group)).toEqual({ status: 'sent', error: '' });
    expect(robot.said).toMatchObject([{ text: expect.stringContaining('A test from hr') }]);
    expect(await hr.call('PUT /noticeGroup/update', group)).toMatchObject({ errno: 504 });

    const exported = await hr.send('GET /noticeGroup/export-excel');
    const sheet = await readSheet(Buffer.from(await exported.arrayBuffer()));
    expect(sheet[1]).toEqual(['=研发群', 'DingTalk', 'Yes', 'Yes', '二楼', '2026-03-02 09:00:00']);
    const stored = [noticeGroups, chatMessages, outbox, auditEntries].map((table) =>
      server.db.select().from(table),
    );
    const everything = JSON.stringify([
      sheet,
      await hr.ok('GET /noticeGroup/page'),
      await hr.ok('GET /welfareWish/groupList'),
      await Promise.all(stored),
    ]);
    expect(everything).not.toContain(robot.token);
    expect(everything).not.toContain(robot.secret);

    const faultOf = async (fields: object) =>
      (await hr.call('POST /noticeGroup/create', { ...form, service: 'dingtalk', ...fields })).data
        .fields;
    expect(await faultOf({ groupName: '另一个' })).toEqual({
      wxToken: 'Another group has this robot',
    });
    expect(await faultOf({ wxToken: 'another-token' })).toEqual({
      groupName: 'Another group has this name',
    });
    expect(await faultOf({ wxToken: 'https://robots.invalid/other' })).toHaveProperty('wxToken');
    await hr.ok('DELETE /noticeGroup/delete', { id });
    expect(await logOf('研发群')).toMatchObject([{ status: 'sent', service: 'dingtalk' }]);
  });

  test.each(CHAT_SERVICES)(
    '%s: a refusal inside HTTP 200 fails, and a retry uses what was put right',
    async (service) => {
      const robot = robots.add(service, service === 'wecom' ? undefined : 'right-secret');
      const group = await addGroup(hr, `mistyped ${service}`, {
        ...robot,
        token: 'a-mistyped-token',
        secret: 'wrong',
      });
      const refusal = await sendTest(group);
      expect(refusal).toEqual({
        status: 'failed',
        error: expect.stringMatching(/token is wrong.*no such token \*\*\*/),
      });
      const [{ id, actions }] = await logOf(group.groupName);
      expect(actions).toEqual(['retry']);

      const change = (fields: object) =>
        hr.ok('PUT /noticeGroup/update', { ...group, version: undefined, ...fields });
      await change({ wxToken: robot.token });
      if (robot.secret) {
        expect((await hr.ok(`POST /dingMsgRecord/retry/${id}`)).error).toMatch(/signature/);
        await change({ secret: robot.secret });
      }
      await after(10);
      expect(robot.said).toEqual([]);
      expect(await hr.ok(`POST /dingMsgRecord/retry/${id}`)).toEqual({ status: 'sent', error: '' });
      expect((await hr.call(`POST /dingMsgRecord/retry/${id}`)).errmsg).toMatch(/has been sent/);
      expect(robot.said).toHaveLength(1);
    },
  );

  test.each<[string, Mishap, string, string]>([
    ['a busy service', -1, 'pending', 'sent'],
    ['HTTP 503', { status: 503, body: '' }, 'pending', 'sent'],
    ['an unknown code', 12345, 'failed', 'failed'],
    ['an empty 200', { status: 200, body: '' }, 'failed', 'failed'],
    ["a proxy's page", { status: 200, body: '<html>Sign in</html>' }, 'failed', 'failed'],
    ['an endless reply', { status: 200, body: ' '.repeat(200_000) }, 'failed', 'failed'],
    ['HTTP 504', { status: 504, body: '' }, 'uncertain', 'uncertain'],
    ['a dropped connection', 'drop', 'uncertain', 'uncertain'],
  ])('%s is tried again only if nothing can have arrived', async (name, mishap, first, last) => {
    const robot = robots.add('wecom');
    robot.mishaps.push(mishap);
    expect((await sendTest(await addGroup(hr, name, robot))).status).toBe(first);
    await after(2);
    expect(await logOf(name)).toMatchObject([{ status: last }]);
    expect(robot.said).toHaveLength(last === 'sent' ? 1 : 0);
  });

  test('a burst from two nodes waits its turn within every rate limit, and uses up no tries', async () => {
    const other = await server.startNode();
    const bursts = [];
    for (const [service, count] of [
      ['wecom', 23],
      ['dingtalk', 23],
      ['feishu', 36],
    ] as const) {
      const robot = robots.add(service, 'a-secret');
      bursts.push({
        robot,
        count,
        ids: await queue(await addGroup(hr, `burst ${service}`, robot), count),
      });
    }
    const ids = bursts.flatMap((burst) => burst.ids);
    await Promise.all([deliverNow(server.services, ids), deliverNow(other.services, ids)]);
    await other.stop();
    expect(bursts.map(({ robot }) => robot.said.length)).toEqual([20, 20, 5]);

    for (let minute = 0; minute < 7; minute++) await after(1);
    for (const { robot, count } of bursts) {
      expect(robot.broken).toEqual([]);
      expect(robot.said).toHaveLength(count);
      expect(new Set(robot.said.map(({ text }) => text)).size).toBe(count);
    }
    expect(new Set((await logOf('burst')).map(({ attempts }: any) => attempts))).toEqual(
      new Set([1]),
    );
  }, 60_000);

  test('a DingTalk robot that others have overused is left alone for its ten minutes', async () => {
    const robot = robots.add('dingtalk');
    robot.mishaps.push(410100);
    await deliverNow(server.services, await queue(await addGroup(hr, 'blocked', robot), 1));
    await after(9);
    expect(robot.calls).toHaveLength(1);
    await after(1);
    expect(robot.said).toHaveLength(1);
  });

  test('a group that is off gets nothing, and a test that could not go in time is given up', async () => {
    const robot = robots.add('feishu');
    const group = await addGroup(hr, 'resting', robot);
    await robots.stop();
    expect(await sendTest(group)).toEqual({
      status: 'pending',
      error: expect.stringContaining('ECONNREFUSED'),
    });
    await robots.resume();
    await after(6);
    await hr.ok('PUT /noticeGroup/update', { ...group, status: '1' });
    await sendTest(group);
    expect(await logOf('resting')).toMatchObject([
      { status: 'failed', error: expect.stringContaining('turned off') },
      { status: 'failed', error: expect.stringContaining('did not go in time') },
    ]);
    expect(robot.calls).toEqual([]);
  });
});
