import { randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { MB } from '@/lib/common/file-size';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { DAY, MINUTE } from '../clock';
import { cleanFileName } from './file-names';
import { clearOldUploads } from './module';
import { files } from './tables';

test.each([
  ['..\\..\\a/b.txt', '.._.._a_b.txt'],
  ['..', 'file'],
  ['a\r\nb\u202Efdp.exe', 'abfdp.exe'],
  [`${'长'.repeat(300)}.xlsx`, `${'长'.repeat(250)}.xlsx`],
])('a file name is made safe (%#)', (name, expected) => {
  expect(cleanFileName(name)).toBe(expected);
});

needs('postgres')('stored files', () => {
  let server: TestServer, mei: Client;
  beforeAll(async () => {
    server = await startTestServer();
    mei = await server.addUser('mei');
  });
  afterAll(() => server.stop());

  const upload = (name: string, content: string | Buffer) =>
    mei.ok('POST /storage', formOf({ [name]: content }));
  const arriving = () => readdir(join(server.settings.dataDir, 'incoming'));

  test('a file comes back whole under its own name, for its uploader alone', async () => {
    const bytes = randomBytes(4 * MB);
    const { url, name } = await upload('C++简历 100%|a.pdf', bytes);
    expect(name).toBe('C++简历 100%|a.pdf');
    const response = await mei.fetch(url);
    expect(response.headers.get('content-disposition')).toContain(encodeURIComponent('简历 100%'));
    expect(Buffer.from(await response.arrayBuffer()).equals(bytes)).toBe(true);
    expect((await (await server.signIn('admin')).fetch(url)).status).toBe(403);
  });

  test('ranges are served', async () => {
    const { url } = await upload('talk.mp3', '0123456789');
    const part = await mei.fetch(url, { headers: { Range: 'bytes=-3' } });
    expect([part.status, part.headers.get('content-range'), await part.text()]).toEqual([
      206,
      'bytes 7-9/10',
      '789',
    ]);
    expect((await mei.fetch(url, { headers: { Range: 'bytes=10-' } })).status).toBe(416);
  });

  test.each([
    ['page.html', 'application/octet-stream', 'attachment'],
    ['drawing.svg', 'application/octet-stream', 'attachment'],
    ['photo.png', 'image/png', 'inline'],
  ])('%s is served as %s, %s', async (name, type, disposition) => {
    const { headers } = await mei.fetch((await upload(name, '<script></script>')).url);
    expect(headers.get('content-type')).toBe(type);
    expect(headers.get('content-disposition')).toMatch(new RegExp(`^${disposition};`));
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });

  test('a file past the limit, or none, is refused and leaves nothing behind', async () => {
    const tooBig = await mei
      .speaking('zh')
      .call('POST /storage', formOf({ big: Buffer.alloc(4 * MB + 1) }));
    expect(tooBig).toEqual({ errno: 413, errmsg: '上传文件大小不能超过 4 MB!' });
    expect((await mei.call('POST /storage', formOf({}, { a: 'b' }))).errmsg).toContain(
      'No file arrived',
    );
    expect((await mei.call('POST /storage', {})).errmsg).toContain('No file arrived');
    expect(await arriving()).toEqual([]);
  });

  test('an upload that is broken off leaves nothing behind', async () => {
    const headers = { 'HRM-TOKEN': mei.token, 'Content-Type': 'multipart/form-data; boundary=b' };
    const sending = request(`${server.url}/storage`, { method: 'POST', headers }).on(
      'error',
      () => {},
    );
    sending.write(
      `--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n${'x'.repeat(999)}`,
    );
    await eventually('the upload to begin', async () => (await arriving()).length === 1);
    sending.destroy();
    await eventually('it to be cleared', async () => (await arriving()).length === 0);
    expect((await upload('next.txt', 'fine')).size).toBe(4);
  });

  test('a signed address gives one file to anyone, for ten minutes', async () => {
    const { id, url } = await mei.ok(
      'POST /storage',
      formOf({ '工资 #1.html': '<script>1</script>' }),
    );
    const other = await mei.ok('POST /storage', formOf({ 'other.txt': 'other' }));
    const signed = new URL(await mei.ok(`GET /storage/getStorageEncryptUrl/${id}`));
    expect(signed.origin).toBe('http://portal.test');
    expect(await mei.ok(`GET /storage/getStorageEncryptUrl/${url.split('/').at(-2)}`)).toBe(
      signed.href,
    );

    const response = await server.visitor().fetch(`${signed.pathname}?fullfilename=a.html`);
    expect(await response.text()).toBe('<script>1</script>');
    expect(response.headers.get('content-type')).toBe('application/octet-stream');
    expect(decodeURIComponent(response.headers.get('content-disposition')!)).toContain(
      '工资 #1.html',
    );
    const statusOf = async (path: string) => (await server.visitor().fetch(path)).status;
    expect(await statusOf(signed.pathname.replace(`/${id}-`, `/${other.id}-`))).toBe(403);
    expect(await statusOf(signed.pathname.replace(/-1(\d{12})-/, '-2$1-'))).toBe(403);
    server.advance(10 * MINUTE);
    expect(await statusOf(signed.pathname)).toBe(403);
  });

  test('the download calls look a file up, and never take a path or fetch an address', async () => {
    const lan = await server.addUser('lan');
    const { url } = await lan.ok('POST /storage', formOf({ '报表.txt': '一月' }));
    const get = async (client: Client, path: string, fields: object) => {
      const response = await client.send(`GET /common/download${path}`, fields);
      return response.ok ? response.text() : response.status;
    };
    for (const resource of [url, `http://portal.test${url}`]) {
      expect(await get(lan, '/resource', { resource })).toBe('一月');
    }
    for (const name of [
      '../data-key',
      `${server.settings.dataDir}/files`,
      `http://other.test${url}`,
    ]) {
      expect(await get(lan, '/resource', { resource: name })).toBe(404);
      expect(await get(lan, '', { fileName: name })).toBe(404);
    }
    expect(await get(mei, '', { fileName: '报表.txt', delete: true })).toBe(404);
    expect(await get(mei, '', { fileName: url, delete: true })).toBe(403);
    expect(await lan.ok('GET /storage/listPage')).toMatchObject({
      total: 1,
      list: [{ name: '报表.txt', url }],
    });
    expect(await mei.ok('GET /storage/listPage', { name: '报表' })).toMatchObject({ total: 0 });

    expect(await get(lan, '', { fileName: '报表.txt', delete: false })).toBe('一月');
    expect(await get(lan, '', { fileName: '报表.txt', delete: true })).toBe('一月');
    expect(await get(lan, '', { fileName: '报表.txt' })).toBe(404);
    expect(await lan.ok('GET /storage/listPage')).toMatchObject({ total: 0 });
  });

  test('one person can leave only so many bytes waiting in a day', async () => {
    const hao = await server.addUser('hao');
    const send = () => hao.call('POST /storage', formOf({ 'a.txt': 'a' }));
    const size = 20 * server.settings.uploadLimits.recording;
    await server.db
      .update(files)
      .set({ size })
      .where(eq(files.id, (await send()).data.id));
    expect(await send()).toMatchObject({ errno: 413, errmsg: expect.stringContaining('80 MB') });
    expect(await arriving()).toEqual([]);
    await upload('another person.txt', 'a');
    await server.db
      .update(files)
      .set({ createdAt: server.services.clock.after(-DAY) })
      .where(eq(files.uploadedBy, hao.id));
    expect((await send()).errno).toBe(0);
  });

  test('uploads that no record took are cleared after 30 days', async () => {
    const old = await upload('old.txt', 'old');
    server.advance(31 * DAY);
    mei = await server.signIn('mei');
    const recent = await upload('recent.txt', 'recent');
    await clearOldUploads.run(server.services);
    expect((await mei.fetch(old.url)).status).toBe(404);
    expect(await (await mei.fetch(recent.url)).text()).toBe('recent');
    const kept = await readdir(join(server.settings.dataDir, 'files'), { recursive: true });
    expect(kept.filter((name) => name.length > 2)).toHaveLength(1);
  });
});
