import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { roles } from '@/hrmserver/platform/access/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import { sweep } from '@/hrmserver/platform/outbox/deliver';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { addGroup } from '../chat/testing/groups';
import { startRobots, type TestRobots } from '../chat/testing/robots';
import { staffRecords } from '../organisation/tables';
import { sendGreetings } from './send-greetings';
import { addPerson, moveTo } from './testing/people';

const png = (mark: string) => Buffer.from(`\x89PNG\r\n\x1a\n${mark}`, 'latin1');
const TEXT = { type: 1, msgType: 1, title: '生日', content: '生日快乐', excuteTime: '09:00' };

needs('postgres')('greetings', () => {
  let server: TestServer, robots: TestRobots, hr: Client;
  beforeAll(async () => {
    robots = await startRobots(() => server.services.clock.now());
    server = await startTestServer({ robotUrls: robots.urls });
    hr = await server.addUser('hr', ['staff', 'hr']);
  }, 60_000);
  afterAll(async () => {
    await server.stop();
    await robots.stop();
  });

  async function runAt(time: string) {
    moveTo(server, time);
    await sendGreetings.run(server.services);
    await sweep(server.services);
    hr = await server.signIn('hr');
  }
  async function newGroup(name: string, service: 'wecom' | 'feishu' = 'wecom') {
    const robot = robots.add(service);
    const { id, wxToken } = await addGroup(hr, name, robot);
    return { id, robot, groupToken: wxToken };
  }
  const add = async (fields: object) =>
    (await hr.ok('POST /welfareWish', { ...TEXT, ...fields })).id;
  const faultsOf = async (fields: object) =>
    (await hr.call('POST /welfareWish', { ...TEXT, ...fields })).data?.fields;
  const upload = (name: string, bytes: Buffer) =>
    hr.ok('POST /file/upload', formOf({ [name]: bytes }));

  test('each fault names its own field', async () => {
    const { groupToken } = await newGroup('检查');
    const blank = await hr
      .speaking('zh')
      .call('POST /welfareWish', { ...TEXT, title: ' ', content: '', excuteTime: '' });
    expect(blank.data.fields).toEqual({
      title: '标题不能为空',
      content: '内容不能为空',
      excuteTime: '执行时间不能为空',
    });
    const sheet = await hr.ok('POST /storage', formOf({ 'a.txt': 'text' }));
    const cases: [object, string, RegExp][] = [
      [{ excuteTime: '10:00' }, 'excuteTime', /09:00, 00:00/],
      [{ excuteTimeType: 2 }, 'excuteTime', /goes with/],
      [{ type: 2, title: '植树节' }, 'title', /Spring Festival/],
      [{ content: '{{name}}' }, 'content', /no variable \{\{name\}\}/],
      [{ type: 2, title: '春节', content: '{{userName}}' }, 'content', /no variable/],
      [{ groupToken: `${groupToken},gone` }, 'groupToken', /does not exist/],
      [
        { type: 2, title: '春节', groupToken, content: '福'.repeat(683) },
        'content',
        /1 bytes longer than WeCom/,
      ],
      [{ msgType: 2, content: '<script>alert(1)</script><p></p>' }, 'content', /required/],
      [{ msgType: 2, storageList: [{ storageId: sheet.id }] }, 'storageList', /Wrong file format/],
    ];
    for (const [fields, field, message] of cases) {
      expect(await faultsOf(fields)).toEqual({ [field]: expect.stringMatching(message) });
    }
    expect((await hr.ok('GET /welfareWish/list')).total).toBe(0);
  });

  test("the list pages by type, newest first, and the first administrator's rows are theirs alone", async () => {
    const admin = await server.signIn('admin');
    const group = await newGroup('列表');
    for (let at = 0; at < 11; at++) await add({ type: 2, title: 'qixi', content: `第 ${at} 条` });
    const { id } = await admin.ok('POST /welfareWish', {
      ...TEXT,
      excuteTime: '00:00',
      groupToken: group.groupToken,
    });
    const page = await hr.ok('GET /welfareWish/list', {
      type: 2,
      sort: 'create_date',
      order: 'desc',
    });
    expect(page).toMatchObject({ total: 11, pages: 2, limit: 10 });
    expect(page.list[0]).toMatchObject({ title: '七夕节', content: '第 10 条', userId: hr.id });

    const own = await hr.ok(`GET /welfareWish/${id}`);
    expect(own).toMatchObject({
      userId: 1,
      excuteTimeType: 2,
      groupToken: group.groupToken,
      createDate: '2026-03-02 09:00:00',
    });
    expect(await hr.call('PUT /welfareWish', own)).toMatchObject({ errno: 506 });
    expect(await hr.call(`DELETE /welfareWish/${id}`)).toMatchObject({ errno: 506 });
    await admin.ok('PUT /welfareWish', own);
    expect(await admin.call('PUT /welfareWish', own)).toMatchObject({ errno: 504 });
    expect((await hr.call('DELETE /noticeGroup/delete', { id: group.id })).errmsg).toMatch(
      /still go to this group/,
    );
    await admin.ok(`DELETE /welfareWish/${id}`);
    await hr.ok('DELETE /noticeGroup/delete', { id: group.id });
  });

  test('templates are kept by type', async () => {
    const route = '/welfareWishContentTemplate';
    const { id } = await hr.ok(`POST ${route}`, {
      title: '简洁',
      type: 1,
      content: '{{userName}}好',
    });
    const stored = await hr.ok(`GET ${route}/${id}`);
    expect((await hr.call(`PUT ${route}`, { ...stored, type: 2 })).errmsg).toMatch(/no variable/);
    await hr.ok(`PUT ${route}`, { ...stored, type: 3 });
    expect((await hr.ok(`GET ${route}/list`, { type: 1 })).list).toEqual([]);
    expect((await hr.ok(`GET ${route}/list`, { type: 3 })).list).toMatchObject([
      { id, title: '简洁' },
    ]);
    await hr.ok(`DELETE ${route}/${id}`);
    expect((await hr.ok(`GET ${route}/list`)).total).toBe(0);
  });

  test('a card opens its page and pictures without a session, for 30 days and nothing more', async () => {
    const { robot, groupToken } = await newGroup('链接');
    await addPerson(server, '<b>王', { birthDate: '1990-03-10' });
    const [cover, inText, other] = [
      await upload('封面.png', png('cover')),
      await upload('插图.png', png('inner')),
      await upload('别的.png', png('other')),
    ];
    const id = await add({
      msgType: 2,
      groupToken,
      abstractText: '点开看看',
      content: `<p onclick="x()">祝{{userName}}</p><img src="${inText.url}"><script>x()</script>`,
      storageList: [{ storageId: cover.id }],
    });
    const stored = await hr.ok(`GET /welfareWish/${id}`);
    expect(stored.storageList).toMatchObject([{ storageName: '封面.png' }]);
    await hr.ok('PUT /welfareWish', { ...stored, storageList: [], updateFileFlag: false });
    expect(await hr.ok(`GET /welfareWish/${id}`)).toEqual({ ...stored, version: 2 });
    const staff = await server.addUser('staff');
    expect((await staff.fetch(stored.storageList[0].storageUrl)).status).toBe(403);

    await runAt('2026-03-10 09:00');
    expect(robot.said).toMatchObject([{ title: '生日', text: '今日寿星：<b>王\n点开看看' }]);
    const { url, picture } = robot.said[0]!;
    expect(url).toMatch(/^http:\/\/portal\.test\/hrm\/web\/open\/greeting\/[0-9a-f]{32}$/);
    const path = url!.replace('http://portal.test/hrm/web', '');
    const reader = server.visitor();
    const page = await reader.ok(`GET ${path}`);
    const [, source] = /^<p>祝&lt;b&gt;王<\/p><img src="([^"]+)" \/>$/.exec(page.html)!;
    const bytesOf = async (address: string) =>
      Buffer.from(await (await reader.fetch(address)).arrayBuffer());
    expect(await bytesOf(source!)).toEqual(png('inner'));
    expect(await bytesOf(new URL(picture!).pathname)).toEqual(png('cover'));
    expect((await reader.fetch(`${path}/${other.url.split('/').at(-2)}`)).status).toBe(404);
    expect((await reader.send(`GET /open/greeting/${'0'.repeat(32)}/x`)).status).toBe(404);

    moveTo(server, '2026-04-08 23:59');
    await reader.ok(`GET ${path}`);
    await runAt('2026-04-09 00:00');
    expect((await reader.call(`GET ${path}`)).errmsg).toMatch(/does not exist/);
    expect((await reader.fetch(source!)).status).toBe(404);
    await hr.ok(`DELETE /welfareWish/${id}`);
  });

  test("a festival text's pictures follow it as a card", async () => {
    const { robot, groupToken } = await newGroup('配图');
    const { id: storageId } = await upload('劳动.png', png('may'));
    await add({
      type: 2,
      title: '劳动节',
      content: '辛苦了 <3',
      groupToken,
      storageList: [{ storageId }],
    });
    await runAt('2026-05-01 09:00');
    const [text, card] = robot.said.toSorted(
      (a, b) => Number(Boolean(a.url)) - Number(Boolean(b.url)),
    );
    expect([text!.text, card!.title, robot.said.length]).toEqual(['辛苦了 <3', '劳动节', 2]);
    const page = await server.visitor().ok(`GET ${card!.url!.split('/hrm/web')[1]}`);
    expect(page).toMatchObject({
      html: '<p>辛苦了 &lt;3</p>',
      pictureUrls: [new URL(card!.picture!).pathname],
    });
  });

  test('names too many for one message are shared among several, and none is lost', async () => {
    const [small, large] = [await newGroup('小'), await newGroup('大', 'feishu')];
    const names = Array.from({ length: 30 }, (_, at) => `欧阳${String(at).padStart(2, '0')}`);
    for (const name of names) await addPerson(server, name, { birthDate: '1990-05-06' });
    const id = await add({
      content: `{{userName}}|{{birthdayCount}}|${'福'.repeat(640)}`,
      groupToken: `${small.groupToken},${large.groupToken}`,
    });
    await runAt('2026-05-06 09:00');
    expect([small.robot.said.length, large.robot.said.length]).toEqual([3, 1]);
    for (const { said } of [small.robot, large.robot]) {
      const parts = said.map(({ text }) => text.split('|'));
      expect(parts.flatMap(([greeted]) => greeted!.split('、')).sort()).toEqual(names);
      for (const [, count, words] of parts) expect([count, words!.length]).toEqual(['30', 640]);
    }
    await hr.ok(`DELETE /welfareWish/${id}`);
  });

  test('what could not go on its day stops, its writer is told, and a person can still send it', async () => {
    const { robot, groupToken } = await newGroup('迟到');
    await add({ type: 2, title: '端午节', content: '端午安康', groupToken });
    robot.mishaps.push(-1);
    await runAt('2026-06-19 23:59');
    await runAt('2026-06-20 00:01');
    expect(robot.said).toEqual([]);
    const told = () => server.db.select().from(messages).where(eq(messages.userId, hr.id));
    expect(await told()).toMatchObject([{ link: '/dingMsgRecord', readAt: null }]);
    const [failed] = (await hr.ok('GET /dingMsgRecord/page', { status: 'failed' })).list;
    await hr.ok(`POST /dingMsgRecord/retry/${failed.id}`);
    expect(robot.said).toMatchObject([{ text: '端午安康' }]);
    expect(await told()).toMatchObject([{ readAt: expect.any(Date) }]);
  });

  test('the calendar, the events and the opt-outs agree with what is sent', async () => {
    const { robot, groupToken } = await newGroup('日历');
    await add({ groupToken });
    const shy = await server.addUser('shy');
    await server.db.insert(staffRecords).values({ userId: shy.id, birthDate: '1990-06-22' });
    const userId = await addPerson(server, '第六十天', { birthDate: '1990-08-18' });
    await addPerson(server, '第六十一天', { birthDate: '1990-08-19' });
    await addPerson(server, '将离职', { birthDate: '1990-07-01', leaveDate: '2026-06-30' });
    const event = { userId, kind: 'birth', date: '2026-06-01', greetDate: '2026-06-22' };
    const { id } = await hr.ok('POST /welfareEvent', event);
    await hr.ok('POST /welfareEvent', { ...event, userId: shy.id });
    expect((await hr.call('POST /welfareEvent', event)).errmsg).toMatch(/recorded already/);
    expect(
      (await hr.call('POST /welfareEvent', { ...event, greetDate: '2026-06-19' })).errmsg,
    ).toMatch(/before today/);
    const states = async () =>
      (await hr.ok('GET /welfareEvent/page')).list.map(({ state }: any) => state);
    const planned = async () =>
      (await hr.ok('GET /welfareCalendar')).list.flatMap(({ date, greetings }: any) =>
        greetings.map(
          ({ groupNames, messages: [{ text }] }: any) => `${date} ${groupNames} ${text}`,
        ),
      );
    expect(await states()).toEqual(['noGreeting', 'noGreeting']);
    expect(await planned()).toHaveLength(2);

    const greetingId = await add({ type: 3, content: '全家幸福', groupToken });
    await shy.ok('PUT /welfareOptOut', { isOptedOut: true });
    expect(await shy.ok('GET /welfareOptOut')).toEqual({ isOptedOut: true });
    expect((await hr.ok('GET /welfareOptOut/page')).list).toMatchObject([{ name: 'shy' }]);
    expect(await states()).toEqual(['leftOut', 'waiting']);
    expect(await planned()).toEqual([
      '2026-06-22 日历 恭喜第六十天喜添宝宝！\n全家幸福',
      '2026-08-18 日历 今日寿星：第六十天\n生日快乐',
    ]);

    await runAt('2026-06-22 09:00');
    expect(robot.said).toMatchObject([{ text: '恭喜第六十天喜添宝宝！\n全家幸福' }]);
    await hr.ok(`DELETE /welfareWish/${greetingId}`);
    expect(await states()).toEqual(['leftOut', 'greeted']);
    await hr.ok('PUT /welfareEvent', { ...event, id, date: '2026-06-02' });
    expect(
      (await hr.call('PUT /welfareEvent', { ...event, id, greetDate: '2026-06-23' })).errmsg,
    ).toMatch(/has gone/);

    await server.db.update(roles).set({ dataScope: 'self' }).where(eq(roles.key, 'hr'));
    expect(await states()).toEqual([]);
    expect((await hr.ok('GET /welfareOptOut/page')).total).toBe(0);
    expect((await hr.call(`DELETE /welfareEvent/${id}`)).errmsg).toMatch(/data scope/);
  });

  test('anyone signed in can ask for the festivals', async () => {
    const { list } = await (
      await server.signIn('staff')
    ).ok('GET /calendar/festivals', { year: 2027 });
    expect(list).toHaveLength(12);
    expect(list.slice(0, 2)).toEqual([
      { key: 'newYear', date: '2027-01-01' },
      { key: 'springFestival', date: '2027-02-06' },
    ]);
  });
});
