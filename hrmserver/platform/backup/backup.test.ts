import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { runSql } from '@/testing/postgres-cluster';
import { knownMigrations, migrateWithin, readLevel } from '../database/migrations';
import { discardFiles, releaseBytes, removeDiscarded } from '../storage/discard';
import { files } from '../storage/tables';
import { backUp } from './back-up';
import { MANIFEST } from './format';
import { readArchive } from './read-archive';
import { withSnapshot } from './snapshot';
import { everythingIn, filesIn, onDatabase, query, run, scratch } from './testing/companies';
import { entryOf, writeArchive } from './write-archive';

const HAND_MADE = `
  create table "odd ""name""/表" (
    id serial, words text, doc jsonb, list text[], bytes bytea, ratio float8, big bigint,
    amount numeric(14, 2), at timestamptz, day date, span interval);
  insert into "odd ""name""/表" (words, doc, list, bytes, ratio, big, amount, at, day, span) values
    (E'喆😀 "\\\\N\\t\\r\\n''', 'null', '{"a,b",NULL,""}', '\\x00ff', 0.1::float8 + 0.2::float8,
      9007199254740993, 999999999999.10, '2026-03-02 01:02:03.456789+08', '2026-03-02', '-1 day 2s'),
    ('', '{"n": 1.10}', '{}', '', 'NaN', null, 0, 'infinity', null, null),
    (null, null, null, null, null, null, null, null, null, null);
  create type mood as enum ('calm');
  create table desks (
    id integer generated always as identity primary key, mood mood,
    owner integer not null references users, size numeric(4, 1) default 1 check (size > 0),
    twice numeric generated always as (size * 2) stored);
  create index on desks (owner);
  comment on table desks is '工位';
  insert into desks (owner, mood) values (1, 'calm');
  alter table installation add note text default 'by hand'`;

needs('postgres')('backup and restore', () => {
  const temporary = scratch();
  let server: TestServer, admin: Client, file: string;
  let before: Awaited<ReturnType<typeof everythingIn>>;

  async function upload(content: string | Buffer) {
    const { id } = await admin.ok('POST /storage', formOf({ 'note.txt': content }));
    return (await server.db.select().from(files).where(eq(files.id, id)))[0]!;
  }

  /** The backup with some entries changed, under a checksum that is right. */
  async function repacked(change: (entries: Map<string, Buffer>, manifest: any) => void) {
    const entries = new Map<string, Buffer>();
    await readArchive(file, new AbortController().signal, async (archive) => {
      for (let entry; (entry = archive.current()); await archive.advance()) {
        entries.set(entry.name, await buffer(entry.bytes));
      }
    });
    const manifest = JSON.parse(String(entries.get(MANIFEST)));
    change(entries, manifest);
    entries.set(MANIFEST, Buffer.from(JSON.stringify(manifest)));
    const changed = await temporary.path('changed.tar');
    await writeArchive(changed, async (add) => {
      for (const [name, bytes] of entries) await add(entryOf(name, bytes));
    });
    return changed;
  }

  async function expectRefused(backup: string, message: RegExp, signal?: AbortSignal) {
    const place = await temporary.place();
    await expect(run('restore', place, backup, signal)).rejects.toThrow(message);
    expect(existsSync(place.dataDir)).toBe(false);
    const made = `select relname from pg_class where relnamespace::regnamespace::text in ('public', 'drizzle')`;
    expect(await onDatabase(place, (db) => query(db, made))).toEqual([]);
  }

  beforeAll(async () => {
    server = await startTestServer();
    temporary.after(server.stop);
    admin = await server.signIn('admin');
    await server.addUser('ann');
    await upload(randomBytes(3_000_000));
    await upload('a note');
    await runSql(
      server.settings.databaseUrl!,
      `insert into installation select 'fact ' || n, n from generate_series(1, 12000) n`,
    );
    file = await temporary.path('company.tar');
    await run('backup', server.settings, file);
    before = await everythingIn(server.db);
  });
  afterAll(temporary.clear);

  test('everything comes back, for an owner who is no superuser, and privately', async () => {
    const place = await temporary.place();
    const url = new URL(place.databaseUrl);
    const name = url.pathname.slice(1);
    await runSql(url.href, `create role ${name} login; alter database ${name} owner to ${name}`);
    url.username = name;

    const summary = await run('restore', { ...place, databaseUrl: url.href }, file);
    expect(summary).toMatchObject({ files: 2, missingFiles: 0, isDemo: false });
    expect(await onDatabase(place, everythingIn)).toEqual(before);
    expect(await filesIn(place.dataDir)).toEqual(await filesIn(server.settings.dataDir));
    const key = join(place.dataDir, 'data-key');
    expect(await readFile(key, 'utf8')).toBe(`${server.settings.dataKey}\n`);
    for (const path of [file, key, place.dataDir]) expect((await stat(path)).mode & 0o077).toBe(0);

    const rules = `select conname || pg_get_constraintdef(oid) as rule from pg_constraint
                   union all select tgname || tgenabled::text from pg_trigger where not tgisinternal order by 1`;
    expect(await onDatabase(place, (db) => query(db, rules))).toEqual(
      await query(server.db, rules),
    );
  });

  test('tables made by hand keep their values and rules, whatever the servers are set to', async () => {
    const [from, to] = [await temporary.place(), await temporary.place()];
    const { dataKey } = server.settings;
    await run('restore', from, file);
    await runSql(from.databaseUrl, HAND_MADE);
    const read = (db: any) =>
      query(
        db,
        `select t::text from "odd ""name""/表" t union all select min(note) from installation`,
      );
    const expected = await onDatabase(from, read);
    const database = new URL(from.databaseUrl).pathname.slice(1);
    for (const setting of [
      `datestyle = 'SQL, DMY'`,
      'extra_float_digits = 0',
      'intervalstyle = sql_standard',
    ]) {
      await runSql(from.databaseUrl, `alter database ${database} set ${setting}`);
    }

    const copy = await temporary.path('copy.tar');
    await run('backup', { ...from, dataKey }, copy);
    expect((await run('restore', { ...to, dataKey }, copy)).notApplied).toEqual([
      'alter table public.desks alter mood type mood',
    ]);
    expect(await onDatabase(to, read)).toEqual(expected);
    expect(existsSync(join(to.dataDir, 'data-key'))).toBe(false);

    await onDatabase(to, async (db) => {
      await query(db, 'insert into desks (owner) values (2)');
      expect(await query(db, `select *, obj_description(tableoid) as about from desks`)).toEqual([
        { id: 1, mood: 'calm', owner: 1, size: '1.0', twice: '2.0', about: '工位' },
        { id: 2, mood: null, owner: 2, size: '1.0', twice: '2.0', about: '工位' },
      ]);
      await expect(query(db, 'insert into desks (owner) values (99)')).rejects.toThrow();
      const next = 'insert into "odd ""name""/表" default values returning id';
      expect(await query(db, next)).toEqual([{ id: 4 }]);
    });
  });

  test('an older database is backed up as it is, and migrated once it is restored', async () => {
    const [old, place] = [await temporary.place(), await temporary.place()];
    await onDatabase(old, async (db) => {
      await db.transaction((tx) => migrateWithin(tx, knownMigrations().slice(0, 3)));
      await query(
        db,
        `insert into users (login_name, name, created_at) values ('Old', '老王', now())`,
      );
    });
    const copy = await temporary.path('old.tar');
    await run('backup', { ...old, dataKey: 'k'.repeat(32) }, copy);
    expect(await onDatabase(old, readLevel)).toMatchObject({ count: 3 });

    await run('restore', place, copy);
    expect(await onDatabase(place, readLevel)).toMatchObject({ count: knownMigrations().length });
    expect(await onDatabase(place, (db) => query(db, 'select search_text from users'))).toEqual([
      { search_text: expect.stringContaining('老王\nold') },
    ]);
  });

  describe('a restore refuses, and leaves nothing, given', () => {
    const flipped = (at: (size: number) => number) => (bytes: Buffer) => {
      bytes[at(bytes.length)]! ^= 1;
      return bytes;
    };
    test.each<[string, (bytes: Buffer) => Buffer, RegExp]>([
      ['half a backup', (bytes) => bytes.subarray(0, bytes.length / 2), /cut short/],
      ['all but its last byte', (bytes) => bytes.subarray(0, -1), /cut short/],
      ['a changed bit in a file', flipped((size) => size >> 1), /checksum/],
      ['a changed bit in the padding', flipped((size) => size - 200), /checksum/],
      ['a backup that was compressed', (bytes) => gzipSync(bytes, { level: 0 }), /undo that first/],
      ['an empty file', () => Buffer.alloc(0), /not made by hrm backup/],
    ])('%s', async (_, spoil, message) => {
      const spoilt = await temporary.path('spoilt.tar');
      await writeFile(spoilt, spoil(await readFile(file)));
      await expectRefused(spoilt, message);
    });

    test.each<[string, Parameters<typeof repacked>[0], RegExp]>([
      ['a later level', (_, manifest) => manifest.level.count++, /newer version/],
      ['a later format', (_, manifest) => manifest.format++, /newer version/],
      ['another build', (_, manifest) => manifest.level.stamp++, /other migrations/],
      ['a part that is lost', (entries) => entries.delete('rows/users.0.json.gz'), /users\.0/],
      [
        'a file that would lie outside the store',
        (entries) => {
          const rest = [...entries].slice(1);
          for (const [name] of rest) entries.delete(name);
          for (const [name, bytes] of rest) entries.set(name.replace('files/', 'files/../'), bytes);
        },
        /a name that none can have/,
      ],
      [
        'rows that point at none, which shows only after files and rows are in',
        (entries) => {
          const rows = JSON.parse(String(gunzipSync(entries.get('rows/users.0.json.gz')!)));
          for (const row of rows) row[0] += '00';
          entries.set('rows/users.0.json.gz', gzipSync(JSON.stringify(rows)));
        },
        /^Nothing was restored: .*foreign key/,
      ],
    ])('%s', async (_, change, message) => expectRefused(await repacked(change), message));

    test('an order to stop', () => expectRefused(file, /was stopped/, AbortSignal.abort()));
  });

  test('nothing is overwritten: a backup, a database, a key or a stored file', async () => {
    await expect(run('backup', server.settings, file)).rejects.toThrow('already exists');
    await expect(run('restore', server.settings, file)).rejects.toThrow('is not empty');
    expect(await everythingIn(server.db)).toEqual(before);

    const place = await temporary.place();
    await expect(run('restore', { ...place, dataKey: 'x'.repeat(32) }, file)).rejects.toThrow(
      'another key',
    );
    const blob = Object.keys(await filesIn(server.settings.dataDir)).sort()[1]!;
    await mkdir(join(place.dataDir, 'files', blob.slice(0, 2)), { recursive: true });
    await writeFile(join(place.dataDir, 'files', blob.slice(0, 2), blob), 'other');
    const there = await filesIn(place.dataDir);
    await expect(run('restore', place, file)).rejects.toThrow(`another file named ${blob}`);
    expect(await filesIn(place.dataDir)).toEqual(there);
  });

  test('no backup is made with a key that would not open it, or where none can be', async () => {
    const copy = await temporary.path('copy.tar');
    await expect(
      run('backup', { ...server.settings, dataKey: 'x'.repeat(32) }, copy),
    ).rejects.toThrow('HRM_DATA_KEY is not the key');
    await expect(run('backup', server.settings, join(copy, 'below'))).rejects.toThrow(
      'Cannot write in the folder',
    );
    expect(await readdir(dirname(copy))).toEqual([]);
    expect(await readdir(join(server.settings.dataDir, 'incoming'))).toEqual([]);
  });

  test('rows are those of one moment, while others go on writing', async () => {
    // Each statement adds to an early table and to a late one.
    const both = sql`with one as (insert into installation values ('pair ' || gen_random_uuid(), '') returning key)
                     insert into users (login_name, name, created_at) select key, 'pair', now() from one`;
    let isWriting = true;
    const writing = (async () => {
      while (isWriting) await server.db.execute(both);
    })();
    const [copy, place] = [await temporary.path('copy.tar'), await temporary.place()];
    await run('backup', server.settings, copy).finally(() => (isWriting = false));
    await writing;

    await run('restore', place, copy);
    const counts = `select (select count(*) from installation where key like 'pair %')::int as facts,
                           (select count(*) from users where name = 'pair')::int as people`;
    const [{ facts, people }] = await onDatabase(place, (db) => query(db, counts));
    expect(people).toBe(facts);
    expect((await query(server.db, counts))[0].people).toBeGreaterThan(people);
  });

  test('files deleted during a backup are in it, and go afterwards', async () => {
    const [discarded, purged] = [await upload('discarded'), await upload('purged')];
    const { services, settings } = server;
    const stored = await filesIn(settings.dataDir);
    const [copy, place] = [await temporary.path('copy.tar'), await temporary.place()];
    await backUp(services, { file: copy, dataKey: settings.dataKey }, (use) =>
      withSnapshot(services, async (folder) => {
        await discardFiles(server.db, eq(files.id, discarded.id));
        await removeDiscarded(services);
        await server.db.delete(files).where(eq(files.id, purged.id));
        await releaseBytes(services, [purged.blob]);
        return use(folder);
      }),
    );
    await run('restore', place, copy);
    expect(await filesIn(place.dataDir)).toEqual(stored);

    await removeDiscarded(services);
    const { [discarded.blob]: first, [purged.blob]: second, ...others } = stored;
    expect(await filesIn(settings.dataDir)).toEqual(others);
  });

  test('a file that was already lost is counted, and the rest are saved', async () => {
    const { blob } = await upload('lost');
    await rm(join(server.settings.dataDir, 'files', blob.slice(0, 2), blob));
    const copy = await temporary.path('copy.tar');
    const counts = { files: 2, missingFiles: 1 };
    expect(await run('backup', server.settings, copy)).toMatchObject(counts);
    expect(await run('restore', await temporary.place(), copy)).toMatchObject(counts);
  });
});
