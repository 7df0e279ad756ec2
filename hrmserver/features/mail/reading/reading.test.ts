import { afterAll, beforeAll, expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { addMailbox, importOne, rawMail, richMail } from '../testing/mail-fixtures';

needs('postgres')('reading mail', () => {
  let server: TestServer, admin: Client, reader: Client;
  let tableName: string, emailId: number;
  const letters = {
    'a.eml': rawMail(
      {
        Subject: '年假 100% 咨询',
        From: '叶小雪 <ye@corp.test>',
        Date: 'Fri, 27 Feb 2026 15:59:59 +0000',
      },
      '保单 HA 2041',
    ),
    'b.eml': rawMail({ Subject: '年假余额', Date: 'Fri, 27 Feb 2026 16:00:00 +0000' }),
    'c.eml': richMail({ Subject: 'Payslip' }),
  };

  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    reader = await server.addUser('reader');
    ({ tableName, emailId } = await addMailbox(admin, { senderIds: [], readerIds: [reader.id] }));
    await reader.ok('POST /moduleTab/importEml', formOf(letters, { tableName }));
  });
  afterAll(() => server.stop());

  const list = (filters = {}) =>
    reader.ok('POST /moduleTab/emailDataList', { tableName, ...filters });
  const unread = () => reader.ok('POST /moduleTab/emailUnRead', { tableName });
  const open = async (subject: string) => {
    const [{ id }] = (await list({ subjectList: [subject] })).list;
    return reader.ok('POST /moduleTab/emailInfoDetail', { id: String(id), tableName });
  };

  test.each([
    [{}, ['Payslip', '年假余额', '年假 100% 咨询']],
    [{ orderBy: 'send_time asc', pageSize: 2, pageStart: 2 }, ['Payslip']],
    [{ subjectList: ['年假', '咨询', ''] }, ['年假 100% 咨询']],
    [{ subjectList: ['%'] }, ['年假 100% 咨询']],
    [{ fromUserName: '小雪', fromUserAddr: 'YE@' }, ['年假 100% 咨询']],
    [{ endDate: '2026-02-27 23:59:59' }, ['年假 100% 咨询']],
    [{ startDate: '2026-02-28', endDate: '2026-02-28' }, ['年假余额']],
    [{ sqlContent: 'ha20 41' }, ['年假 100% 咨询']],
    [{ attachment: '工资' }, ['Payslip']],
    [{ fullSearch: '合计 payslip' }, ['Payslip']],
    [{ fullSearch: 'padding' }, []],
    [{ fullSearch: '保单' }, ['年假 100% 咨询']],
    [{ fullSearch: '雪' }, ['年假 100% 咨询']],
    [{ fullSearch: 'Ha' }, ['年假 100% 咨询']],
    [{ fullSearch: '工资条.PDF' }, ['Payslip']],
    [{ fullSearch: '保单ha' }, []],
    [{ subjectList: ['保单'] }, []],
  ])('the list with %j', async (filters, subjects) => {
    expect((await list(filters)).list.map((row: any) => row.subject)).toEqual(subjects);
  });

  test('an order or a date that makes no sense is refused', async () => {
    for (const filters of [{ orderBy: 'id; drop table users' }, { startDate: '2026-02-30' }]) {
      const { data } = await reader.call('POST /moduleTab/emailDataList', {
        tableName,
        ...filters,
      });
      expect(Object.keys(data.fields)).toEqual(Object.keys(filters));
    }
  });

  test('opening a message marks it read', async () => {
    expect(await unread()).toBe(3);
    expect(await open('余额')).toMatchObject({ isRead: 1, sendTime: '2026-02-28 00:00:00' });
    await open('余额');
    expect(await unread()).toBe(2);
    expect((await list({ isRead: 0 })).total).toBe(2);
  });

  test('a message can be marked unread again', async () => {
    const { id } = await open('余额');
    await reader.ok('POST /moduleTab/markEmailRead', { ids: id, tableName, isRead: 0 });
    expect(await unread()).toBe(3);
    expect(await list({ isRead: 1 })).toMatchObject({ total: 0, list: [] });
  });

  test('8-bit GBK is read, searched, and downloaded as the same bytes', async () => {
    const own = await addMailbox(admin);
    const headers = { Subject: '应聘: a/b', 'Content-Type': 'text/plain; charset=gbk' };
    const raw = iconv.encode(rawMail(headers, '请查收简历'), 'gbk');
    const { id, content } = await importOne(admin, own.tableName, raw);
    expect(content).toContain('请查收简历');
    expect(
      (await admin.ok('POST /moduleTab/emailDataList', { ...own, fullSearch: '查收' })).total,
    ).toBe(1);
    const file = await admin.send('GET /moduleTab/downloadEml', { id, ...own });
    expect(Buffer.from(await file.arrayBuffer()).equals(raw)).toBe(true);
    expect(decodeURIComponent(file.headers.get('content-disposition')!)).toContain('应聘 a_b.eml');
  });

  test('the product filter offers the codes that the mailbox was given', async () => {
    const products = [{ prodCode: 'HA 2041', subject: '补充医疗' }];
    const own = await addMailbox(admin, { products });
    const { products: saved, ...settings } = await admin.ok(`GET /emailInfo/${own.emailId}`);
    await admin.ok('PUT /emailInfo/', { ...settings, senderIds: [1] });
    expect(saved).toEqual(products);
    expect((await admin.ok(`GET /moduleTab/proFilter/${own.emailId}`)).list).toMatchObject(
      products,
    );
    expect((await reader.ok(`GET /moduleTab/proFilter/${emailId}`)).list).toEqual([]);
  });

  test("someone's own inbox is the one at their address, or else their first", async () => {
    const person = await server.addUser('person');
    const address = () => person.ok('GET /indexMyEmail/url');
    expect(await address()).toBe('/hrm/web/emailIndex');
    const shared = await addMailbox(admin, { senderIds: [person.id] });
    expect(await address()).toBe(`/hrm/web/receive/${shared.tableName}`);
    const own = await addMailbox(admin, { senderIds: [person.id], address: 'Person@corp.test' });
    expect(await address()).toBe(`/hrm/web/receive/${own.tableName}`);
  });

  test('attachments are listed and inline pictures are not, and both are served', async () => {
    const mail = await open('Payslip');
    expect(mail.attachmentList).toEqual([{ name: '工资条.pdf', url: mail.attachment, size: 12 }]);
    expect(await (await reader.fetch(mail.attachment)).text()).toBe('%PDF-payslip');
    const picture = await reader.fetch(/<img src="([^"]+)"/.exec(mail.content)![1]!);
    expect(picture.headers.get('content-type')).toBe('image/png');
  });

  test('importing again, with other line endings or in an mbox, adds nothing', async () => {
    const known = (await list({ orderBy: 'sendTime asc' })).list.map((row: any) => row.id);
    const mbox = Object.values(letters).map(
      (raw) => `From - Sun Mar 01 10:00:00 2026\n${raw.replaceAll('\r', '')}\n`,
    );
    const again = await reader.ok(
      'POST /moduleTab/importEml',
      formOf({ all: mbox.join('') }, { tableName }),
    );
    expect(again).toEqual({ ids: known, added: 0 });
  });

  test('one file that is not mail stops the import, by name, before anything is stored', async () => {
    const form = formOf(
      { 'new.eml': rawMail({ Subject: 'New' }), '简历.pdf': '%PDF-1.7' },
      { tableName },
    );
    expect((await reader.call('POST /moduleTab/importEml', form)).errmsg).toContain(
      '"简历.pdf" is not a mail file',
    );
    expect((await list()).total).toBe(3);
  });

  test('a missing or future date becomes the time of arrival', async () => {
    const own = await addMailbox(admin);
    for (const Date of ['', 'Thu, 01 Jan 2099 00:00:00 +0000', 'not a date']) {
      expect((await importOne(admin, own.tableName, rawMail({ Date }))).sendTime).toBe(
        '2026-03-02 09:00:00',
      );
    }
  });

  test("a message is not reached through another mailbox's key", async () => {
    const { id } = await open('Payslip');
    const other = await server.addUser('other');
    const own = await addMailbox(admin, { senderIds: [other.id] });
    for (const route of [
      'POST /moduleTab/emailInfoDetail',
      'POST /moduleTab/emailConversation',
      'GET /moduleTab/downloadEml',
      'GET /sendData/forward',
    ]) {
      expect((await other.call(route, { id, ...own })).errno).toBe(404);
    }
    await other.ok('POST /moduleTab/markEmailRead', { ids: id, isRead: 0, ...own });
    expect((await list({ subjectList: ['Payslip'] })).list).toMatchObject([{ isRead: 1 }]);
    expect(
      (await other.ok('POST /moduleTab/emailDataList', { ...own, fullSearch: '合计' })).total,
    ).toBe(0);
    expect((await other.ok('GET /search', { keyword: '合计' })).list).toEqual([]);
    expect((await reader.ok('GET /search', { keyword: '合计' })).list).toHaveLength(1);
  });

  test('a reader gets an inbox and nothing that sends', async () => {
    expect(await reader.ok('GET /emailInfo/userEmailList')).toMatchObject([
      { authorSendData: '0' },
    ]);
    expect((await reader.ok('GET /sysMenu/getRouters'))[1].children).toMatchObject([
      { path: `/receive/${tableName}` },
    ]);
    expect((await reader.call(`GET /sendInfo/replyAuthor/${emailId}`)).errno).toBe(506);
  });

  test('an administrator who is not named gets in, and the audit log says so', async () => {
    await admin.ok('POST /moduleTab/emailDataList', { tableName });
    const { list: entries } = await admin.ok('GET /sysAuditLog/page', {
      action: 'mail.readAsAdministrator',
    });
    expect(entries).toHaveLength(1);
  });

  test('losing the right, or the mailbox, closes its attachments too', async () => {
    const { attachment } = await open('Payslip');
    const settings = await admin.ok(`GET /emailInfo/${emailId}`);
    await admin.ok('PUT /emailInfo/', { ...settings, readerIds: [] });
    expect((await reader.fetch(attachment)).status).toBe(403);
    expect((await admin.call('PUT /emailInfo/', settings)).errno).toBe(504);
    await admin.ok(`POST /emailInfo/delete/${emailId}`);
    expect((await admin.fetch(attachment)).status).toBe(403);
  });
});
