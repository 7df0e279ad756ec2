import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { sweep } from '@/hrmserver/platform/outbox/deliver';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import type { Services } from '@/hrmserver/platform/services';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { CHAT_SERVICES } from '@/lib/common/chat';
import { daysFrom } from '@/lib/common/days';
import { needs } from '@/testing/needs';
import { addGroup } from '../chat/testing/groups';
import { startRobots, type TestRobot, type TestRobots } from '../chat/testing/robots';
import { staffRecords } from '../organisation/tables';
import { sendGreetings } from './send-greetings';
import { addPerson, lunar, moveTo } from './testing/people';

/**
 * What each group must see in 2025, which has a leap month 6 and no 29 February. The lunar dates are
 * from the Hong Kong Observatory's conversion tables.
 */
const EXPECTED = [
  '01-01 00:00 元旦快乐',
  '01-28 09:00 腊月三十生日快乐(1)',
  '01-29 00:00 [春节] 新春家书',
  '02-12 09:00 元宵节快乐',
  '02-14 09:00 情人节快乐',
  '02-28 09:00 闰日、二月末生日快乐(2)',
  '03-20 09:00 末日在职生日快乐(1)',
  '04-04 09:00 清明节快乐',
  // The server was down until the afternoon.
  '05-01 15:30 劳动节快乐',
  '05-20 09:00 恭喜新人新婚！\n百年好合',
  // Recorded after that day's other marriage had been greeted.
  '05-20 16:00 恭喜二月末新婚！\n百年好合',
  // The chat services were down until 09:04.
  '05-31 09:06 端午节快乐',
  '07-04 09:00 六月初十生日快乐(1)',
  '07-24 09:00 六月三十生日快乐(1)',
  '08-29 09:00 七夕节快乐',
  '09-10 00:00 [新人当爸爸了] 母子平安',
  // Each robot first said that it was busy or too fast.
  '10-01 09:10 国庆节快乐',
  '10-06 09:00 中秋生日快乐(1)',
  '10-06 09:00 中秋节快乐',
  // Each robot took it and hung up without answering.
  '11-27 09:00 感恩节快乐',
  // The server died between queuing it and sending it.
  '12-25 09:02 圣诞节快乐',
  '12-31 09:00 年末生日快乐(1)',
];

const AT_NINE = '元宵节 情人节 清明节 劳动节 端午节 七夕节 国庆节 中秋节 感恩节 圣诞节'.split(' ');

needs('postgres')('a simulated year', () => {
  let server: TestServer, robots: TestRobots;
  let second: Awaited<ReturnType<TestServer['startNode']>>;
  let groups: TestRobot[];
  let lateBride: number;

  beforeAll(async () => {
    robots = await startRobots(() => server.services.clock.now());
    server = await startTestServer({ robotUrls: robots.urls });
    second = await server.startNode();
    moveTo(server, '2024-12-31 12:00:00');
    const hr = await server.addUser('hr', ['staff', 'hr']);
    groups = CHAT_SERVICES.map((service) => robots.add(service, `${service}-secret`));
    const handles = [];
    for (const robot of groups) handles.push((await addGroup(hr, robot.service, robot)).wxToken);

    const groupToken = handles.join(',');
    const add = (fields: object) =>
      hr.ok('POST /welfareWish', { excuteTime: '09:00', groupToken, ...fields });
    const link = { msgType: 2, excuteTime: '00:00', content: '<p>正文</p>' };
    await add({ type: 1, title: '生日', content: '{{userName}}生日快乐({{birthdayCount}})' });
    for (const title of AT_NINE) await add({ type: 2, title, content: `${title}快乐` });
    await add({ type: 2, title: '元旦', content: '元旦快乐', excuteTime: '00:00' });
    await add({ type: 2, title: '春节', abstractText: '新春家书', ...link });
    await add({ type: 2, title: '春节', content: '没有选群', groupToken: '' });
    await add({ type: 3, eventKind: 'marriage', title: '新婚', content: '百年好合' });
    await add({
      type: 3,
      eventKind: 'birth',
      title: '{{userName}}当爸爸了',
      abstractText: '母子平安',
      ...link,
    });

    await addPerson(server, '闰日', { birthDate: '2000-02-29' });
    lateBride = await addPerson(server, '二月末', { birthDate: '1995-02-28' });
    await addPerson(server, '腊月三十', lunar(12, 30));
    await addPerson(server, '六月初十', lunar(6, 10));
    await addPerson(server, '六月三十', lunar(6, 30));
    await addPerson(server, '中秋', lunar(8, 15));
    await addPerson(server, '年末', { birthDate: '1988-12-31' });
    await addPerson(server, '末日在职', { birthDate: '1990-03-20', leaveDate: '2025-03-20' });
    const leaver = await addPerson(server, '已离职', {
      birthDate: '1990-03-20',
      leaveDate: '2025-03-19',
    });
    await addPerson(server, '未入职', { birthDate: '1990-06-01', hireDate: '2025-06-02' });
    await addPerson(server, '已停用', { birthDate: '1990-06-01' }, { status: 'disabled' });
    await addPerson(server, '整日停机', { birthDate: '1990-11-11' });
    const shy = await server.addUser('shy');
    await server.db.insert(staffRecords).values({ userId: shy.id, birthDate: '1990-02-28' });
    await shy.ok('PUT /welfareOptOut', { isOptedOut: true });

    const userId = await addPerson(server, '新人');
    const record = (fields: object) =>
      hr.ok('POST /welfareEvent', { kind: 'marriage', date: '2025-05-20', ...fields });
    for (const one of [userId, leaver, shy.id]) await record({ userId: one });
    await record({ userId, kind: 'birth', date: '2025-09-01', greetDate: '2025-09-10' });
  }, 60_000);
  afterAll(async () => {
    await second.stop();
    await server.stop();
    await robots.stop();
  });

  /** Both nodes run the job at once. */
  async function runAt(time: string, nodes: Services[] = [server.services, second.services]) {
    moveTo(server, time);
    await Promise.all(nodes.map((node) => sendGreetings.run(node)));
  }

  /** As the minutes go by: both jobs, on both nodes. */
  async function runThrough(day: string, ...times: string[]) {
    for (const time of times) {
      await runAt(`${day} ${time}`);
      await Promise.all([sweep(server.services), sweep(second.services)]);
    }
  }

  const SPECIAL_DAYS: Record<string, (day: string) => Promise<unknown>> = {
    async '02-28'(day) {
      await runThrough(day, '00:00', '08:59', '09:00');
      await server.restart();
      await runThrough(day, '09:01', '23:59');
    },
    async '05-01'(day) {
      await runThrough(day, '00:00');
      await server.restart(async () => moveTo(server, `${day} 15:30`));
      await runThrough(day, '15:30', '15:31');
    },
    async '05-20'(day) {
      await runThrough(day, '00:00', '09:00', '15:59');
      const hr = await server.signIn('hr');
      await hr.ok('POST /welfareEvent', {
        userId: lateBride,
        kind: 'marriage',
        date: '2025-05-18',
      });
      await runThrough(day, '16:00', '16:01');
    },
    async '05-31'(day) {
      await robots.stop();
      await runThrough(day, '09:00', '09:01', '09:04');
      await robots.resume();
      await server.restart();
      await runThrough(day, '09:05', '09:06', '09:30');
    },
    async '10-01'(day) {
      [45009, 410100, 11232].forEach((code, at) => groups[at]!.mishaps.push(code));
      await runThrough(day, '09:00', '09:10', '09:30');
    },
    // Down all day. A birthday greeting a day late is not sent.
    '11-11': () => server.restart(),
    async '11-27'(day) {
      for (const robot of groups) robot.mishaps.push('takeAndDrop');
      await runThrough(day, '09:00', '09:01', '13:00');
    },
    async '12-25'(day) {
      // It reads that signal once before each group's message is queued, and again before sending.
      let checks = 0;
      const dying = {
        get aborted() {
          return ++checks > groups.length;
        },
      } as AbortSignal;
      await runAt(`${day} 09:00`, [{ ...server.services, stopping: dying }]);
      expect(await server.db.$count(outbox, eq(outbox.status, 'pending'))).toBe(3);
      await server.restart();
      await runThrough(day, '09:02', '09:03');
    },
  };

  test('every group gets exactly its greetings, through restarts and failures', async () => {
    for (const day of daysFrom('2025-01-01', '2025-12-31')) {
      const special = SPECIAL_DAYS[day.slice(5)];
      if (special) await special(day);
      else for (const time of ['00:00', '09:00']) await runAt(`${day} ${time}`);
    }
    await runThrough('2025-12-31', '23:59');

    const { clock } = server.services;
    for (const { service, said, broken } of groups) {
      const seen = said.map(
        ({ at, title, text }) =>
          `${clock.format(at).slice(5, 16)} ${title ? `[${title}] ` : ''}${text}`,
      );
      expect({ service, seen: seen.sort(), broken }).toEqual({
        service,
        seen: EXPECTED.toSorted(),
        broken: [],
      });
    }

    const hr = await server.signIn('hr');
    const totalOf = async (filter: object) =>
      (await hr.ok('GET /dingMsgRecord/page', filter)).total;
    expect(await totalOf({})).toBe(3 * EXPECTED.length);
    expect(await totalOf({ status: 'sent' })).toBe(3 * (EXPECTED.length - 1));
    expect(await totalOf({ status: 'uncertain', keyword: '感恩节' })).toBe(3);
  }, 180_000);
});
