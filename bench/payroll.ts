import { buffer } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { readSheet } from 'read-excel-file/node';
import { sumOf } from '@/lib/common/money';
import { monthAfter } from '@/lib/common/months';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';
import { Timings } from './timings';

const [SMALL, LARGE] = [700, 7000];
const REPEATS = 3;
const BETWEEN_CALLS_MS = 50;

/** A legal entity of its own, whose people have a demo person's bank account and a contract. */
const fill = (size: number): string => `
  with entity as (insert into legal_entities (name) values ('Size ${size}') returning id),
  made as (
    insert into users (login_name, name, staff_no, dept_id, created_at)
    select 's${size}-' || n, '示例' || n, 'S${size}-' || n, 1 + n % 13, now() from generate_series(1, ${size}) n
    returning id),
  signed as (
    insert into contracts (kind, state, user_id, start_date, wage)
    select 'labour', 'done', id, '2020-01-01', (select wage from contracts order by id limit 1) from made)
  insert into staff_records (user_id, entity_id, workplace, hire_date, bank_account, id_number)
  select made.id, entity.id, '北京', '2020-01-01', bank_account, id_number
  from made, entity, (select * from staff_records order by user_id limit 1) model`;

interface Calculated {
  totals: { people: number; net: string };
  faults: number;
}

/** For the first `count` people. */
const csvOf = (size: number, count: number, head: string, row: (n: number) => string): string =>
  [
    `工号,${head}`,
    ...Array.from({ length: count }, (_, at) => `S${size}-${at + 1},${row(at)}`),
  ].join('\n');

/** A second month's run, so that every slip builds on a locked one. On PostgreSQL, through the portal. */
async function measure(
  origin: string,
  databaseUrl: string,
  size: number,
): Promise<{ seconds: number; figures: Figure[] }> {
  const calls = new Timings(origin);
  const as = (login: string): Promise<RequestHeaders> => signIn(origin, login);
  const [clerk, approver, staff] = [
    await as('payroll'),
    await as('shen.xinghe'),
    await as('staff'),
  ];
  const upload = async (path: string, csv: string): Promise<unknown> => {
    const head =
      '--part\r\nContent-Disposition: form-data; name="file"; filename="pay.csv"\r\n\r\n';
    const headers = { ...clerk, 'content-type': 'multipart/form-data; boundary=part' };
    return dataOf(
      await send(`${origin}/hrmserver${path}`, headers, [head, csv, '\r\n--part--\r\n']),
    );
  };
  type Listed<Row> = { list: Row[] };
  const { month = '' } =
    (await calls.ask<Listed<{ month: string }>>(clerk, '/pay/run/page')).list[0] ?? {};

  await runSql(databaseUrl, fill(size));
  await runSql(databaseUrl, 'analyze');
  const entities = await calls.ask<Listed<{ id: number; name: string }>>(
    clerk,
    '/sysLegalEntity/options',
  );
  const entityId = entities.list.find(({ name }) => name === `Size ${size}`)?.id;
  const salaries = csvOf(
    size,
    size,
    '生效日期,薪资方案,月薪,社保基数,岗位津贴,固定补贴',
    (n) => `2020-01-01,月薪制,${8000 + n * 7}.37,${8000 + n},500,300`,
  );
  const importing = await milliseconds(() => upload('/pay/salary/import?limit=0', salaries));
  await upload(
    '/pay/salary/import?limit=0',
    csvOf(size, size / 10, '生效日期,月薪', (n) => `${month}-17,${20_000 + n}`),
  );
  await upload(
    '/pay/deduction/import?limit=0',
    csvOf(size, size, '扣除项目,每月金额,起始月份', () => '住房租金,1500,2020-01'),
  );
  await runSql(databaseUrl, 'analyze');

  async function begin(paidFor: string): Promise<number> {
    const run = { entityId, month: paidFor, payDate: `${paidFor}-28` };
    const { id } = await calls.ask<{ id: number }>(clerk, '/pay/run/create', run);
    await upload(
      `/pay/run/import?id=${id}&limit=0`,
      csvOf(size, size / 2, '工作日加班小时,奖金', (n) => `${1 + (n % 9)},${n}`),
    );
    return id;
  }
  async function calculate(id: number): Promise<string> {
    const { totals, faults } = await calls.ask<Calculated>(clerk, '/pay/run/calculate', {
      id,
      runKey: 'bench',
    });
    if (totals.people !== size || faults > 0) throw new Error('Not everyone got a slip');
    return totals.net;
  }
  async function lock(id: number): Promise<void> {
    const { requestId } = await calls.ask<{ requestId: number }>(clerk, '/pay/run/submit', { id });
    const { taskId } = await calls.ask<{ taskId: number }>(
      approver,
      `/approval/get?id=${requestId}`,
    );
    await calls.ask(approver, '/approval/decide', { taskId, action: 'approve' });
  }
  const first = await begin(monthAfter(month, -1));
  await calculate(first);
  await lock(first);

  const id = await begin(month);
  const checking = await milliseconds(() => calls.ask(clerk, `/pay/run/report?id=${id}`));
  const [times, others, nets] = [[] as number[], [] as number[], new Set<string>()];
  for (let round = 0; round < REPEATS; round++) {
    const state = { isDone: false };
    const running = milliseconds(async () => nets.add(await calculate(id))).finally(
      () => (state.isDone = true),
    );
    while (!state.isDone) {
      others.push(await milliseconds(() => calls.ask(staff, '/approval/page')));
      await pause(BETWEEN_CALLS_MS);
    }
    times.push(await running);
  }
  const pages: number[] = [];
  for (let page = 1; page <= 30; page++)
    pages.push(await milliseconds(() => calls.ask(clerk, `/pay/run/people?id=${id}&page=${page}`)));
  await lock(id);

  const sheet = async (name: string): Promise<Buffer> =>
    buffer(await send(`${origin}/hrmserver/pay/run/${name}`, clerk, [JSON.stringify({ id })]));
  const exporting = await milliseconds(() => sheet('register'));
  const [head = [], ...rows] = (await readSheet(await sheet('bankSheet'))) as string[][];
  nets.add(sumOf(rows.map((row) => row[head.indexOf('金额')] ?? '')));
  if (nets.size !== 1) throw new Error('The calculations and the bank sheet do not agree');

  const of = size.toLocaleString('en');
  const figures = [
    { name: `Another call meanwhile, 95th percentile`, value: percentile(others, 95), unit: 'ms' },
    { name: `Another call meanwhile, the slowest`, value: Math.max(...others), unit: 'ms' },
    { name: `Checking a draft of ${of}`, value: checking / 1000, unit: 's' },
    { name: `A page of its people, median`, value: percentile(pages, 50), unit: 'ms' },
    { name: `Its register`, value: exporting / 1000, unit: 's' },
    { name: `Importing ${of} salaries`, value: importing / 1000, unit: 's' },
  ];
  return { seconds: percentile(times, 50) / 1000, figures };
}

export async function largePayroll(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    const small = await measure(demo.origin, cluster.url, SMALL);
    const large = await measure(demo.origin, cluster.url, LARGE);
    return [
      { name: 'Calculating 700 slips', value: small.seconds, unit: 's' },
      { name: 'Calculating 7,000 slips', value: large.seconds, unit: 's', target: 10 },
      {
        name: 'The second over the first',
        value: large.seconds / small.seconds,
        unit: '×',
        target: 11,
      },
      ...large.figures,
    ];
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
