import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';

const AWKWARD = 'it\'s "a" \\ `${label}` */ </b>\u2028';

needs('postgres')('the code generator', () => {
  let server: TestServer, admin: Client;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    await server.db.execute(sql`
      create table office_assets (
        asset_no bigserial primary key, name varchar(100) not null, "class" text default 'a''b',
        text text, status text not null default '0', price numeric(12, 2) not null, weight numeric,
        count smallint, bought_on date, day date not null, in_use boolean, secret text, extra jsonb,
        "Odd Name" text, created_at timestamptz not null, updated_at timestamp, version integer not null);
      comment on column office_assets.name is '名称';
      create table flags (id serial primary key, is_up boolean not null);
      create table blobs (id serial primary key, name text, body bytea not null)`);
  });
  afterAll(() => server.stop());

  const pick = async (tableName: string) =>
    admin.ok('GET /codegen/get', await admin.ok('POST /codegen/import', { tableName }));
  async function download(id: number) {
    const zip = await (await admin.send('POST /codegen/download', { id })).arrayBuffer();
    return Object.entries(unzipSync(new Uint8Array(zip))).map(
      ([path, bytes]) => [path, strFromU8(bytes)] as const,
    );
  }

  /** A copy of the source with the files added. */
  function checkout(files: (readonly [string, string])[]) {
    const root = mkdtempSync(join(tmpdir(), 'hrm-generated-'));
    for (const name of ['components', 'hrmserver', 'lib', 'eslint.config.mjs', 'package.json']) {
      cpSync(name, join(root, name), {
        recursive: true,
        filter: (path) => !path.includes('migrations/'),
      });
    }
    cpSync('tsconfig.json', join(root, 'base.json'));
    symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
    for (const [path, content] of files) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const paths = files.map(([path]) => path).filter((path) => /\.tsx?$/.test(path));
    writeFileSync(
      join(root, 'tsconfig.json'),
      JSON.stringify({ extends: './base.json', include: paths }),
    );
    const run = (tool: string, ...args: string[]) =>
      new Promise((done) => {
        execFile(resolve('node_modules/.bin', tool), args, { cwd: root }, (error, output, errors) =>
          done(error ? output + errors : 'passed'),
        );
      });
    return { root, paths, run };
  }

  test('what it makes of every kind of column compiles and passes lint', async () => {
    const assets = await pick('office_assets');
    const changes: Record<string, object> = {
      name: { labelEn: AWKWARD, inForm: false },
      status: { dictType: 'sys_account_status' },
      secret: { inList: false, inForm: false, inQuery: false },
    };
    const columns = assets.columns.map((column: any) => ({ ...column, ...changes[column.name] }));
    await admin.ok('PUT /codegen/update', { ...assets, titleZh: AWKWARD, columns });
    const files = [...(await download(assets.id)), ...(await download((await pick('flags')).id))];
    const contract = new Map(files).get('lib/contract/office-assets.ts');
    expect(contract).toContain('name: requiredLine(100)');
    expect(contract).not.toContain('secret');

    const { root, paths, run } = checkout(files);
    const results = [await run('tsc'), await run('eslint', '--max-warnings=0', ...paths)];
    rmSync(root, { recursive: true });
    expect([paths.length, ...results]).toEqual([16, 'passed', 'passed']);
  }, 300_000);

  test('reading a table again keeps its settings, and says what came and went', async () => {
    await server.db.execute(
      sql`create table desks (id serial primary key, room text, floor integer)`,
    );
    const desks = await pick('desks');
    await admin.ok('PUT /codegen/update', {
      ...desks,
      columns: desks.columns.map((column: any) => ({ ...column, labelZh: '已改' })),
    });
    await server.db.execute(sql`alter table desks drop floor, add owner text`);
    expect(await admin.ok('POST /codegen/sync', desks)).toEqual({
      added: ['owner'],
      dropped: ['floor'],
    });
    const { columns } = await admin.ok('GET /codegen/get', { id: desks.id });
    expect(columns.map(({ labelZh }: any) => labelZh)).toEqual(['已改', '已改', 'Owner']);
  });

  test('a table that it cannot serve, and a name that is no name, are refused with the cause', async () => {
    const blobs = await pick('blobs');
    expect((await admin.call('GET /codegen/preview', { id: blobs.id })).errmsg).toMatch(
      'body (bytea)',
    );
    expect((await admin.call('PUT /codegen/update', { ...blobs, feature: '../x' })).errno).toBe(
      402,
    );
    expect((await admin.call('POST /codegen/import', { tableName: 'user_roles' })).errmsg).toMatch(
      'its key is not',
    );
  });
});
