import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { needs } from '@/testing/needs';
import type { Client } from '../testing/client';
import { PASSWORD, startTestServer, type TestServer } from '../testing/test-server';
import { DEMO_ACCOUNTS } from './people';

needs('postgres')('the demo company', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer({ demo: { password: PASSWORD } });
  });
  afterAll(() => server.stop());

  const inbox = async (reader: Client, tableName: string, filters = {}) =>
    reader.ok('POST /moduleTab/emailDataList', { tableName, ...filters });

  test('has about sixty people, and every listed account signs in and has mail from today', async () => {
    const admin = await server.signIn('admin');
    expect(admin.id).toBe(1);
    const { total } = await admin.ok('GET /sysUser/page');
    expect(total).toBeGreaterThanOrEqual(55);
    expect(total).toBeLessThanOrEqual(65);

    for (const { loginName } of DEMO_ACCOUNTS) {
      const person = await server.signIn(loginName);
      const [first] = await person.ok('GET /emailInfo/userEmailList');
      const { list } = await inbox(person, first.tableName);
      expect(list[0].sendTime).toMatch(/^2026-03-0[12] /);
    }
  });

  test('admin and hr send from the first mailbox, and staff has no right to it', async () => {
    const [admin, hr, staff] = await Promise.all(
      ['admin', 'hr', 'staff'].map((name) => server.signIn(name)),
    );
    const [first] = await hr!.ok('GET /emailInfo/userEmailList');
    expect(first.authorSendData).toBe('1');
    expect((await admin!.ok('GET /emailInfo/userEmailList'))[0]).toEqual(first);
    expect(await staff!.ok('GET /emailInfo/userEmailList')).toMatchObject([{ tableName: 'staff' }]);
    expect(await staff!.call('POST /moduleTab/emailDataList', first)).toMatchObject({ errno: 506 });
  });

  test.each(['小雪', 'yexiao', 'YXX', '研发 yxx'])(
    'search finds a colleague by "%s"',
    async (keyword) => {
      const { list } = await (await server.signIn('finance')).ok('GET /search', { keyword });
      expect(list[0]).toMatchObject({
        label: 'Colleagues',
        hits: [
          {
            title: '叶小雪',
            detail: '研发中心 · staff@xinghe.example',
            copy: 'staff@xinghe.example',
          },
        ],
      });
    },
  );

  test('search leaves out leavers, and the notices those that are not on show', async () => {
    const staff = await server.signIn('staff');
    expect((await staff.ok('GET /search', { keyword: '奚远帆' })).list).toEqual([]);
    const { list } = await staff.ok('GET /sysNotice/list', { status: 1 });
    expect(list.map(({ type }: any) => type)).toEqual([2, 2, 1]);
  });

  test('after a restart, colleagues get mail in their inbox and outsiders in the catch-all', async () => {
    const hr = await server.signIn('hr');
    const before = await inbox(hr, 'personnel');
    await server.restart();
    expect((await inbox(hr, 'personnel')).total).toBe(before.total);

    const toPerson = 'staff@xinghe.example;someone@elsewhere.example';
    const sent = await hr.ok('POST /sendData/saveSendData', {
      emailId: 1,
      toPerson,
      subject: '演示往返',
    });
    expect(sent.recipients).toMatchObject([{ status: 'sent' }, { status: 'sent' }]);
    const filters = { subjectList: ['演示往返'] };
    expect((await inbox(await server.signIn('staff'), 'staff', filters)).total).toBe(1);
    expect((await inbox(hr, 'outside', filters)).total).toBe(1);
  });
});
