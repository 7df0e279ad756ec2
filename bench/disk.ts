import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { openPromise } from 'yauzl';
import { MB } from '@/lib/common/file-size';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { descendantsOf } from '@/testing/processes';
import { startService, type Service } from '@/testing/service';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';
import { watchMemory } from './memory';

const ROUNDS = { warmUp: 20, timed: 100 };
const ZIPPED = { files: 45, megabytes: 100 };
const BOUNDARY = 'benchmark-boundary';

/** 900 folders of 100 files, and one of 10,000. Ten have a rare name. */
const fill = (top: number): string => `
  insert into disk_items (space_id, parent_id, ancestors, is_folder, name, sort_key, changed_at)
  select space_id, id, array[id], true, 'bench ' || n, 'bench ' || n, now()
  from disk_items, generate_series(0, 900) n where id = ${top};
  insert into disk_items (space_id, parent_id, ancestors, is_folder, name, sort_key, version, changed_by, changed_at)
  select space_id, id, ancestors || id, false,
    case when name = 'bench 0' and n % 1000 = 0 then '并购意向 ' else '项目周报 ' end || id || '-' || n || '.docx',
    md5(id || '-' || n), 1, 1, now() - n * interval '1 minute'
  from disk_items, generate_series(1, case name when 'bench 0' then 10000 else 100 end) n
  where parent_id = ${top} and name like 'bench %';
  insert into files (key, blob, name, media_type, size, owner_kind, owner_id, created_at)
  select md5(id::text), 'none', name, 'text/plain', 0, 'diskFile', id, now()
  from disk_items where name like '%.docx'`;

interface Session {
  base: string;
  headers: RequestHeaders;
}

interface Listed {
  total: number;
  folder: { id: number };
  list: { id: number; name: string }[];
}

async function list({ base, headers }: Session, path: string): Promise<Listed> {
  return dataOf(await send(base + encodeURI(path), headers));
}

async function timeLists(session: Session, databaseUrl: string): Promise<Figure[]> {
  await runSql(databaseUrl, fill((await list(session, '/disk/folder')).folder.id));
  await runSql(databaseUrl, 'vacuum analyze');
  const [full, small] = (await list(session, '/disk/folder?limit=2')).list;
  const calls: [name: string, path: string, least: number][] = [
    ['A folder of 100, at 100,000 items', `/disk/folder?id=${small?.id}`, 100],
    ['A page of a folder of 10,000', `/disk/folder?id=${full?.id}`, 10_000],
    ['Search for a word in 10 names', '/disk/search?keyword=并购', 10],
    ['Search for a word in nearly all', '/disk/search?keyword=周报', 99_990],
  ];
  const figures: Figure[] = [];
  for (const [name, path, least] of calls) {
    const checked = async (): Promise<void> => {
      if ((await list(session, `${path}&limit=100`)).total < least)
        throw new Error(`${name} gave too few rows`);
    };
    const times: number[] = [];
    while (times.length < ROUNDS.warmUp + ROUNDS.timed) times.push(await milliseconds(checked));
    figures.push({
      name: `${name}, 95th percentile`,
      value: percentile(times.slice(ROUNDS.warmUp), 95),
      unit: 'ms',
    });
  }
  return figures;
}

/** One file is uploaded, and the others share its bytes, so that the zip passes 4 GB. */
async function addLargeFolder(session: Session, databaseUrl: string): Promise<number> {
  const { id: top } = (await list(session, '/disk/folder')).folder;
  const headers = {
    ...session.headers,
    'content-type': `multipart/form-data; boundary=${BOUNDARY}`,
  };
  const response = await send(`${session.base}/disk/upload?folderId=${top}&path=zipped`, headers, [
    `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="录像.bin"\r\n\r\n`,
    ...Array.from({ length: ZIPPED.megabytes }, () => randomBytes(MB)),
    `\r\n--${BOUNDARY}--\r\n`,
  ]);
  const { id } = await dataOf<{ id: number }>(response);
  await runSql(
    databaseUrl,
    `with copies as (
       insert into disk_items (space_id, parent_id, ancestors, is_folder, name, sort_key, size, changed_at)
       select space_id, parent_id, ancestors, false, n || name, n, size, now()
       from disk_items, generate_series(2, ${ZIPPED.files}) n where id = ${id} returning id)
     insert into files (key, blob, name, media_type, size, owner_kind, owner_id, created_at)
     select key || copies.id, blob, name, media_type, size, owner_kind, copies.id, now()
     from files, copies where owner_kind = 'diskFile' and owner_id = ${id}`,
  );
  return (await list(session, '/disk/search?keyword=zipped')).list[0]?.id ?? NaN;
}

async function timeZip(demo: Service, session: Session, folderId: number): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), 'hrm-bench-'));
  const path = join(folder, 'large.zip');
  try {
    const portalPid = demo.process.pid ?? NaN;
    const growth = [portalPid, descendantsOf(portalPid)[0] ?? NaN].map(watchMemory);
    const time = await milliseconds(async () =>
      pipeline(
        await send(`${session.base}/disk/zip?ids=${folderId}`, session.headers),
        createWriteStream(path),
      ),
    );
    const [portal = NaN, server = NaN] = growth.map((measure) => measure());
    let bytes = 0;
    for await (const entry of (await openPromise(path)).eachEntry())
      bytes += entry.uncompressedSize;
    if (bytes !== ZIPPED.files * ZIPPED.megabytes * MB) throw new Error('The zip is not whole');
    return [
      { name: 'A zip of 4,500 MB: time', value: time / 1000, unit: 's' },
      { name: 'Memory that it adds to the portal', value: portal, unit: 'MB', target: 60 },
      { name: 'Memory that it adds to the server', value: server, unit: 'MB', target: 60 },
    ];
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Listing and search in a large space, and a zip that needs ZIP64, on PostgreSQL. */
export async function largeDisk(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    const session = {
      base: `${demo.origin}/hrmserver`,
      headers: await signIn(demo.origin, 'staff'),
    };
    const lists = await timeLists(session, cluster.url);
    return [
      ...lists,
      ...(await timeZip(demo, session, await addLargeFolder(session, cluster.url))),
    ];
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
