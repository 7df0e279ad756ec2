import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { NOTICE_2026 } from './features/calendar/testing/notice';
import { statutoryDays } from './features/calendar/rules/special-days';
import { auditEntries } from './platform/audit/tables';
import { DAY } from './platform/clock';
import { configs } from './platform/configuration/tables';
import { Client, formOf } from './testing/client';
import { startTestServer, type TestServer } from './testing/test-server';

needs('postgres')('system management', () => {
  let server: TestServer, admin: Client, it: Client, staff: Client;
  let node: Awaited<ReturnType<TestServer['startNode']>>;
  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 10_000 });
    node = await server.startNode();
    admin = await server.signIn('admin');
    it = await server.addUser('it', ['it']);
    staff = await server.addUser('staff');
  });
  afterAll(() => node.stop().then(server.stop));

  describe('dictionaries', () => {
    test('an entry is added with a file, saved again as it came, turned off and deleted', async () => {
      const type = await it.ok('POST /sysDictType', { dictName: '表格', dictType: 'forms' });
      const { id: storageId } = await it.ok('POST /storage', formOf({ '申请表.doc': 'x' }));
      const form = {
        dictType: 'forms',
        dictLabel: '申请表',
        dictLabelEn: 'Form',
        dictValue: 1,
        listClass: 'warning',
      };
      const { dictCode } = await it.ok('POST /sysDictData', {
        ...form,
        storageList: [{ storageId }],
      });
      expect((await it.call('POST /sysDictData', form)).data.fields).toHaveProperty('dictValue');
      expect(await staff.ok('GET /sysDictData/type/forms')).toMatchObject([
        { dictLabel: 'Form', dictValue: '1', listClass: 'warning' },
      ]);

      const entry = await it.ok(`GET /sysDictData/${dictCode}`);
      await it.ok('PUT /sysDictData', { ...entry, status: '1' });
      expect((await it.call('PUT /sysDictData', entry)).errno).toBe(504);
      expect(await staff.ok('GET /sysDictData/type/forms')).toEqual([]);
      const { list } = await staff.ok('GET /sysDictData/listWithFile', { dictType: 'forms' });
      expect(list).toMatchObject([{ dictLabel: '申请表', storageList: entry.storageList }]);
      expect(await (await staff.fetch(entry.storageList[0].storageUrl)).text()).toBe('x');
      expect((await it.ok('GET /sysDictType/list', { keyword: 'forms' })).list).toMatchObject([
        { entries: 1 },
      ]);

      expect((await it.call(`DELETE /sysDictType/${type.id}`)).errmsg).toMatch('entries first');
      await it.ok(`DELETE /sysDictData/${dictCode}`);
      await it.ok(`DELETE /sysDictType/${type.id}`);
    });

    test('what the product relies on can be renamed, and nothing more', async () => {
      const [entry] = (await it.ok('GET /sysDictData/listWithFile', { dictType: 'staff_status' }))
        .list;
      await it.ok('PUT /sysDictData', { ...entry, dictLabel: '在岗' });
      const replies = [
        await it.call('PUT /sysDictData', { ...entry, version: null, dictValue: 'x' }),
        await it.call(`DELETE /sysDictData/${entry.dictCode}`),
      ];
      expect(replies.map(({ errmsg }) => errmsg)).toEqual(
        Array(2).fill(expect.stringContaining('relies on')),
      );
    });
  });

  describe('configuration', () => {
    test('an encrypted value is masked everywhere, and editing is no way to read it', async () => {
      const form = {
        configName: '密钥',
        configKey: 'sms.secret',
        configValue: 'hunter2',
        isEncrypted: true,
      };
      const { id } = await it.ok('POST /sysConf', form);
      const masked = await it.ok(`GET /sysConf/${id}`);
      await it.ok('PUT /sysConf', { ...masked, remark: '短信' });
      expect(
        (await it.call('PUT /sysConf', { ...masked, version: null, isEncrypted: false })).errno,
      ).toBe(402);
      expect((await it.call('GET /sysConf/configKey/sms.secret')).errno).toBe(506);
      expect((await it.call('GET /sysConf/configKeyEncrypt/sms.secret')).errno).toBe(506);
      expect(await admin.ok('GET /sysConf/configKeyEncrypt/sms.secret')).toBe('hunter2');
      const stored = [
        await it.ok('GET /sysConf/list'),
        await server.db.select().from(configs),
        await server.db.select().from(auditEntries),
      ];
      expect(JSON.stringify(stored)).not.toContain('hunter2');
      expect(JSON.stringify(stored)).toContain('config.reveal');
    });

    test('every node follows a change, and a refresh picks up one made in the database', async () => {
      const elsewhere = new Client(`http://127.0.0.1:${node.port}/hrmserver`, {
        token: staff.token,
      });
      const read = (client: Client) => client.ok('GET /sysConf/configKey/contract.number');
      expect(await read(elsewhere)).toBe('HT-000001');
      expect(
        (await it.call('PUT /sysConf/editContractNumber', { contractNumber: 'HT-' })).errno,
      ).toBe(402);
      await it.ok('PUT /sysConf/editContractNumber', { contractNumber: 'HT-0042' });
      expect(await read(staff)).toBe('HT-0042');
      await eventually('the other node', async () => (await read(elsewhere)) === 'HT-0042');

      await read(staff);
      await server.db
        .update(configs)
        .set({ value: 'HT-9' })
        .where(eq(configs.key, 'contract.number'));
      expect(await read(staff)).toBe('HT-0042');
      await it.ok('DELETE /sysConf/refreshCache');
      expect(await read(staff)).toBe('HT-9');
    });
  });

  test('the launcher gets the systems that are on, and only web addresses get in', async () => {
    const { id: typeId } = await it.ok('POST /sysSystemType/create', { typeName: '研发' });
    const form = { sysName: 'Wiki', typeId, url: 'https://wiki.corp.test' };
    expect(
      (await it.call('POST /sysSystems/create', { ...form, url: 'javascript:alert(1)' })).errno,
    ).toBe(402);
    const { id } = await it.ok('POST /sysSystems/create', form);
    expect((await staff.ok(`GET /sysSystems/list/${typeId}`)).list).toMatchObject([form]);
    expect((await staff.ok('GET /sysSystemType/')).list).toMatchObject([
      { systemsOn: 0 },
      { systemsOn: 1 },
    ]);
    await it.ok('PUT /sysSystems/updateStatus', { id, status: 1 });
    expect((await staff.ok(`GET /sysSystems/list/${typeId}`)).list).toEqual([]);
    expect(await it.ok(`GET /sysSystems/info/${id}`)).toMatchObject({ ...form, status: '1' });
    expect((await it.call('DELETE /sysSystemType/delete', { id: typeId })).errno).not.toBe(0);
    await it.ok(`POST /sysSystems/delete/${id}`);
    await it.ok('DELETE /sysSystemType/delete', { id: typeId });
  });

  test('staff get a slide only on its days', async () => {
    const { url: imageUrl } = await admin.ok('POST /file/upload', formOf({ 'a.gif': 'GIF89a' }));
    await admin.ok('POST /message/swriper', {
      title: '明天',
      imageUrl,
      startDate: '2026-03-03',
      endDate: '2026-03-03',
    });
    const seen = async () => (await staff.ok('GET /message/swriper/list')).list;
    expect(await seen()).toEqual([]);
    server.advance(DAY);
    expect((await staff.fetch((await seen())[0].imageUrl)).status).toBe(200);
    server.advance(DAY);
    expect(await seen()).toEqual([]);
    expect((await admin.ok('GET /message/swriper/list')).list).toMatchObject([{ isShown: false }]);
    expect((await admin.send('GET /message/swriper/export')).headers.get('content-type')).toMatch(
      'spreadsheet',
    );
  });

  test('a notice is cleaned, shown, and taken down', async () => {
    const { id } = await admin.ok('POST /sysNotice/create', {
      title: '通知',
      type: 2,
      content: '<p onclick="x()">放假</p>',
    });
    expect((await staff.ok('GET /sysNotice/list')).list).toMatchObject([
      { content: '<p>放假</p>' },
    ]);
    await admin.ok('PUT /sysNotice/update', {
      ...(await admin.ok('GET /sysNotice/get', { id })),
      status: 0,
    });
    expect((await staff.ok('GET /sysNotice/list')).list).toEqual([]);
  });

  describe('the work calendar', () => {
    const count = (from: string, to: string) => staff.call('GET /calendar/workdays', { from, to });

    test('a changed day counts, until its year is imported again', async () => {
      expect((await count('2026-02-14', '2026-02-28')).data).toEqual({ days: 6 });
      await admin.ok('PUT /calendar/day', { date: '2026-02-14', kind: 'usual' });
      await admin.ok('PUT /calendar/day', { date: '2026-02-24', kind: 'off', name: '公司假' });
      await admin.ok('POST /calendar/import', { year: 2026, text: NOTICE_2026, dryRun: true });
      expect((await count('2026-02-14', '2026-02-28')).data).toEqual({ days: 4 });
      expect(
        (await admin.ok('POST /calendar/import', { year: 2026, text: NOTICE_2026 })).workdays,
      ).toBe(248);
      expect((await count('2026-02-14', '2026-02-28')).data).toEqual({ days: 6 });
    });

    test('a missing year is named, not guessed, until it is imported', async () => {
      expect((await count('2027-12-30', '2028-01-04')).errmsg).toMatch('2028 are not known');
      const days = statutoryDays(2028).map((date) => ({ date, name: '假', isOffDay: true }));
      await admin.ok('POST /calendar/import', { year: 2028, text: JSON.stringify({ days }) });
      expect((await count('2027-12-30', '2028-01-04')).data).toEqual({ days: 4 });
    });
  });

  test('a step of the set-up is done by doing it, or by saying so', async () => {
    const done = async () =>
      (await admin.ok('GET /sysSetup/steps')).list.flatMap(({ step, isDone }: any) =>
        isDone ? step : [],
      );
    expect(await done()).toEqual(['people']);
    const [name] = (await admin.ok('GET /sysConf/list', { configKey: 'company.name' })).list;
    await admin.ok('PUT /sysConf', { ...name, configValue: '示例公司' });
    await admin.ok('POST /sysSetup/settle', { step: 'signOn' });
    expect(await done()).toEqual(['company', 'people', 'signOn']);
  });
});
