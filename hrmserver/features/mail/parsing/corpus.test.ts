import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { addMailbox, importOne } from '../testing/mail-fixtures';
import { visibleText } from './html-text';

/** Public messages from other projects' test suites, which are not ours to ship. */
const CORPUS = join('..', 'shared', 'data', 'mail');
const isPresent = existsSync(CORPUS);
const expected: [string, any][] = isPresent
  ? Object.entries(JSON.parse(readFileSync(join(CORPUS, 'expected.json'), 'utf8')))
  : [['every message', {}]];

(isPresent ? needs('postgres') : describe.skip)('the public mail corpus', () => {
  let server: TestServer, admin: Client, tableName: string;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    ({ tableName } = await addMailbox(admin));
  });
  afterAll(() => server.stop());

  test.each(expected)('%s shows its expected values', async (file, wanted) => {
    const mail = await importOne(admin, tableName, readFileSync(join(CORPUS, file)));
    const names = mail.attachmentList.map(({ name }: any) => name);
    expect(names).not.toContain('original.eml');
    if ('subject' in wanted) expect(mail.subject).toBe(wanted.subject.trim());
    if (wanted.fromAddress)
      expect(mail.fromUserAddr.toLowerCase()).toBe(wanted.fromAddress.toLowerCase());
    if (wanted.attachmentNames?.length === 0) expect(names).toEqual([]);
    expect(names).toEqual(expect.arrayContaining(wanted.attachmentNames ?? []));
    expect(visibleText(mail.content).replace(/\s+/g, ' ')).toContain(wanted.bodyContains ?? '');
    for (const { url, size } of mail.attachmentList) {
      expect((await (await admin.fetch(url)).arrayBuffer()).byteLength).toBe(size);
    }
  });
});
