import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { descendantsOf } from '@/testing/processes';
import { startService, type Service } from '@/testing/service';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';
import { residentMemory, watchMemory } from './memory';
import { mobileOf, nameOf, staffFile, staffNoOf } from './staff-file';

const [IMPORTED, SEARCHED, EXPORTED] = [10_000, 50_000, 100_000];
const ROUNDS = { warmUp: 50, timed: 200 };
/** The others ask as their screens do. This is what a program gets that gives no limit. */
const LARGEST_PAGE = 'A directory page of 1,000';
const BOUNDARY = 'benchmark-boundary';

interface Session {
  base: string;
  headers: RequestHeaders;
}

async function sessionOn({ origin }: Service): Promise<Session> {
  return { base: `${origin}/hrmserver`, headers: await signIn(origin, 'hr') };
}

async function get<Data>({ base, headers }: Session, path: string): Promise<Data> {
  return dataOf(await send(base + encodeURI(path), headers));
}

async function importPeople(
  { base, headers }: Session,
  file: Buffer,
  count: number,
): Promise<void> {
  const type = { 'content-type': `multipart/form-data; boundary=${BOUNDARY}` };
  const response = await send(
    `${base}/sysUser/import?runKey=bench&limit=0`,
    { ...headers, ...type },
    [
      `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="staff.xlsx"\r\n\r\n`,
      file,
      `\r\n--${BOUNDARY}--\r\n`,
    ],
  );
  if ((await dataOf<{ added: number }>(response)).added !== count)
    throw new Error('Not everyone was imported');
}

/** Asks for the progress as the dialog does, which also shows how long others are kept waiting. */
async function timeImport(session: Session, where: string): Promise<Figure[]> {
  const file = await staffFile(0, IMPORTED);
  const importing = milliseconds(() => importPeople(session, file, IMPORTED));
  const [seen, waits] = [new Set<string>(), [0]];
  while (!(await Promise.race([importing, pause(100)]))) {
    waits.push(
      await milliseconds(async () =>
        seen.add(JSON.stringify(await get(session, '/import/progress?runKey=bench'))),
      ),
    );
  }
  if (seen.size < 3) throw new Error('The import showed no progress');
  return [
    {
      name: `Importing 10,000 people ${where}`,
      value: (await importing) / 1000,
      unit: 's',
      target: 30,
    },
    {
      name: 'The longest that another call waited meanwhile',
      value: Math.max(...waits) / 1000,
      unit: 's',
    },
  ];
}

async function timeQueries(session: Session): Promise<Figure[]> {
  const { list } = await get<{ list: { id: number; name: string }[] }>(
    session,
    '/sysDept/getDeptList',
  );
  const centres = list.filter(({ name }) => /^中心\d$/.test(name));
  const someone = (round: number): number => (round * 7919) % SEARCHED;
  const typed = (round: number): string =>
    [nameOf(someone(round)), nameOf(round).charAt(0), 'zhangw', staffNoOf(someone(round))][
      round % 4
    ] ?? '';
  const paths: Record<string, (round: number) => string> = {
    'Staff list': (round) =>
      `/staff/page?page=${1 + (round % 5)}&sort=${['id', 'staffNo', 'hireDate'][round % 3]}&order=${round % 2 ? 'asc' : 'desc'}`,
    'Staff search': (round) =>
      `/staff/page?keyword=${round % 5 ? typed(round) : mobileOf(someone(round))}`,
    'Person picker': (round) =>
      `/sysUser/dropSelectUser?limit=200&keyword=${round % 5 ? typed(round) : ''}`,
    Directory: (round) =>
      `/sysUser/findUserByDept?limit=20&${round % 5 ? `keyword=${typed(round)}` : `deptId=${centres[round % centres.length]?.id}`}`,
    [LARGEST_PAGE]: (round) =>
      `/sysUser/findUserByDept?deptId=${centres[round % centres.length]?.id}`,
    'Global search': (round) => `/search?keyword=${typed(round)}`,
  };
  const figures: Figure[] = [];
  for (const [name, pathOf] of Object.entries(paths)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS.warmUp + ROUNDS.timed; round++) {
      const checked = async (): Promise<void> => {
        const found = await get<{ list: unknown[] }>(session, pathOf(round));
        if (found.list.length === 0) throw new Error(`${pathOf(round)} found nobody`);
      };
      times.push(await milliseconds(checked));
    }
    const value = percentile(times.slice(ROUNDS.warmUp), 95);
    figures.push({
      name: `${name} at 50,000 people, 95th percentile`,
      value,
      unit: 'ms',
      target: name === LARGEST_PAGE ? undefined : 50,
    });
  }
  return figures;
}

async function timeExport(demo: Service): Promise<Figure[]> {
  const { base, headers } = await sessionOn(demo);
  const [serverPid = 0] = descendantsOf(demo.process.pid ?? 0);
  const growth = watchMemory(serverPid);
  const [chunks, memory]: [Buffer[], number[]] = [[], []];
  const took = await milliseconds(async () => {
    for await (const chunk of await send(`${base}/staff/export?keyword=bench`, headers)) {
      chunks.push(chunk as Buffer);
      memory.push(residentMemory(serverPid));
    }
  });
  const sheet = unzipSync(Buffer.concat(chunks))['xl/worksheets/sheet1.xml'] ?? new Uint8Array();
  if (!Buffer.from(sheet.subarray(-5000)).includes(`<row r="${EXPORTED + 1}">`))
    throw new Error('The export is not whole');
  const late = Math.max(...memory.splice(memory.length / 2));
  return [
    { name: 'Exporting 100,000 people', value: took / 1000, unit: 's' },
    { name: 'Memory that it adds to the server', value: growth(), unit: 'MB' },
    {
      name: 'Peak memory in its second half, against the first',
      value: late / Math.max(...memory),
      unit: 'times',
      target: 1.2,
    },
  ];
}

async function withDemo(
  env: Record<string, string>,
  work: (demo: Service) => Promise<Figure[]>,
): Promise<Figure[]> {
  const demo = await startService('demo', { env });
  return work(demo).finally(() => demo.stop());
}

/** People by import: 10,000 on each database, and then 50,000 and 100,000 on PostgreSQL. */
export async function largeCompany(): Promise<Figure[]> {
  const figures = await withDemo({}, async (demo) =>
    timeImport(await sessionOn(demo), 'on the embedded database'),
  );
  const cluster = await startCluster({ durable: true });
  const env = { DATABASE_URL: cluster.url, HRM_DATA_KEY: randomBytes(32).toString('hex') };
  try {
    const grown = await withDemo(env, async (demo) => {
      const session = await sessionOn(demo);
      const growTo = async (size: number, from: number): Promise<void> => {
        await importPeople(session, await staffFile(from, size - from), size - from);
        // Autovacuum would do the same, but in the middle of the timing.
        await runSql(cluster.url, 'vacuum analyze');
      };
      const imported = await timeImport(session, 'on PostgreSQL');
      await growTo(SEARCHED, IMPORTED);
      const searched = await timeQueries(session);
      await growTo(EXPORTED, SEARCHED);
      return [...imported, ...searched];
    });
    // On a new server, whose heap the imports have not already stretched.
    return [...figures, ...grown, ...(await withDemo(env, timeExport))];
  } finally {
    await cluster.stop();
  }
}
