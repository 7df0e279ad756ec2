import { afterAll, beforeAll, expect, test } from '@jest/globals';
import readExcelFile from 'read-excel-file/node';
import { DAY, HOUR } from '@/hrmserver/platform/clock';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { clearOldClicks } from './module';
import { menuClicks } from './tables';

const CLICKS = '/tpMenu/sys-tp-menu-user-new';

needs('postgres')('clicks on other systems', () => {
  let server: TestServer, it: Client, mei: Client;
  const click = (by: Client, sysName: string, menuName: string) =>
    by.ok(`POST ${CLICKS}/addLocal`, { sysName, menuName, loginName: 'admin', token: 'secret' });

  beforeAll(async () => {
    server = await startTestServer();
    const lin = await server.addUser('lin');
    await click(lin, 'Wiki', 'Handbook');
    await click(lin, 'Wiki', 'Handbook');
    await click(lin, 'Wiki', '=Rules');
    // Past midnight in Shanghai, and not yet in UTC.
    server.advance(16 * HOUR);
    mei = await server.addUser('mei');
    it = await server.addUser('it', ['it']);
    await click(mei, 'Wiki', 'Handbook');
    await click(mei, 'CRM', 'Leads');
  });
  afterAll(() => server.stop());

  test("a click is the session's own, and staff read only theirs", async () => {
    const { list } = await mei.ok(`GET ${CLICKS}/page`);
    expect(list).toMatchObject([{ menuName: 'Leads', loginName: 'mei' }, { loginName: 'mei' }]);
    expect(await it.ok(`GET ${CLICKS}/getDetail`, { id: list[0].id })).toEqual(list[0]);
    expect((await mei.ok(`GET ${CLICKS}/countPage`, { groupBy: 'user' })).total).toBe(1);
    expect((await it.ok(`GET ${CLICKS}/page`, { keyword: 'wiki' })).total).toBe(4);
  });

  test.each([
    [
      'menu',
      [{ menuName: 'Handbook', count: 3, userCount: 2 }, { menuName: 'Leads' }, { count: 1 }],
    ],
    [
      'system',
      [{ sysName: 'Wiki', count: 4, lastTime: '2026-03-03 01:00:00' }, { sysName: 'CRM' }],
    ],
    [
      'user',
      [
        { userName: 'lin', count: 3 },
        { userName: 'mei', count: 2 },
      ],
    ],
    [
      'day',
      [
        { day: '2026-03-03', count: 2 },
        { day: '2026-03-02', count: 3 },
      ],
    ],
  ])('they are counted by %s', async (groupBy, list) => {
    expect(await it.ok(`GET ${CLICKS}/countPage`, { groupBy })).toMatchObject({
      list,
      total: list.length,
    });
  });

  test('clicks and counts export as text', async () => {
    async function sheetOf(filters: object) {
      const file = await it.send(`GET ${CLICKS}/export-excel`, filters);
      return (await readExcelFile(Buffer.from(await file.arrayBuffer())))[0]!.data;
    }
    expect((await sheetOf({ keyword: 'rules' }))[1]!.slice(1, 4)).toEqual([
      'lin',
      'Wiki',
      '=Rules',
    ]);
    expect((await sheetOf({ groupBy: 'system' }))[1]).toEqual([
      'Wiki',
      '4',
      '2',
      '2026-03-03 01:00:00',
    ]);
  });

  test('they are kept as long as the access log', async () => {
    server.advance(184 * DAY);
    await clearOldClicks.run(server.services);
    expect(await server.db.$count(menuClicks)).toBe(2);
  });
});
