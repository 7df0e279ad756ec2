import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { deploymentOf, forServer } from '@/cli/settings/deployment';
import { settingsSchema } from '@/cli/settings/schema';
import { settleLeave } from '@/hrmserver/features/leave/module';
import { leaveEntries } from '@/hrmserver/features/leave/tables';
import { openServices } from '@/hrmserver/platform/open-services';
import { modules } from '@/hrmserver/wiring';
import { dayAfter } from '@/lib/common/days';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';

const PEOPLE = 10_000;
const ROUNDS = { warmUp: 15, timed: 60 };

/** A hundred of them share the department of `staff`. */
const ADD_PEOPLE = `
  insert into users (login_name, name, dept_id, created_at)
  select 'bench' || n, '同事' || n, (select dept_id from users where login_name = 'staff' and n <= 100), now()
  from generate_series(1, ${PEOPLE}) n;
  insert into staff_records (user_id, career_start_date, hire_date)
  select id, '2010-01-01', '2020-01-01' from users where login_name like 'bench%';
  analyze`;

/** Eight approved days of annual leave each, spread over the year. */
const addLeave = (year: number): string => `
  create temporary table taken as
  select 1000 + row_number() over () as id, users.id as user_id, date '${year}-01-01' + n * 45 + users.id % 45 as day
  from users, generate_series(0, 7) n where login_name like 'bench%';
  insert into approval_requests (id, kind_id, version_number, applicant_id, "values", choices, status, round, pass, route_keys, at, created_at)
  overriding system value
  select taken.id, kinds.id, 1, user_id, '{}', '{}', 'approved', 1, 1, '{}', 0, now()
  from taken, approval_kinds kinds where key = 'leave';
  insert into leaves (id, user_id, type_id, counts, pay, first_day, first_half, last_day, last_half, state)
  select taken.id, user_id, types.id, counts, pay, day, 'am', day, 'pm', 'approved'
  from taken, leave_types types where key = 'annual';
  insert into leave_slots (user_id, day, half, leave_id, is_counted, grant_key)
  select user_id, day, half, id, true, 'statutory:${year}' from taken, unnest(array['am', 'pm']) half;
  insert into leave_entries (user_id, grant_key, kind, halves, leave_id, created_at)
  select user_id, 'statutory:${year}', 'use', -2, id, now() from taken`;

async function timeCalls(origin: string, month: string): Promise<Figure[]> {
  const [staff, hr] = [await signIn(origin, 'staff'), await signIn(origin, 'hr')];
  const ask = async <Data>(who: RequestHeaders, path: string, body?: object): Promise<Data> =>
    dataOf(await send(`${origin}/hrmserver${path}`, who, body && [JSON.stringify(body)]));
  const times: Record<string, number[]> = {};
  const timed = async <Data>(name: string, ...call: Parameters<typeof ask>): Promise<Data> => {
    let data: Data | undefined;
    (times[name] ??= []).push(await milliseconds(async () => (data = await ask<Data>(...call))));
    return data as Data;
  };

  type List = { list: { id: number; pool?: string }[]; total: number };
  const types = await ask<List>(staff, '/leave/type/list');
  const typeId = types.list.find(({ pool }) => pool === 'annual')?.id;
  const asked = { typeId, firstDay: `${month}-10`, lastDay: `${month}-12` };
  for (let round = 0; round < ROUNDS.warmUp + ROUNDS.timed; round++) {
    await timed("One's own balance at 10,000 people", staff, '/leave/account?pool=annual');
    await timed('The cost of some dates', staff, '/leave/quote', asked);
    const made = await timed<object>('Asking for leave', staff, '/leave/submit', asked);
    await ask(staff, '/approval/withdraw', made);
    const away = await timed<List>('A team calendar of 100', staff, `/leave/away?month=${month}`);
    const report = await timed<List>('The monthly report', hr, `/leave/report?month=${month}`);
    await timed("HR's list of leave", hr, '/leave/page?view=all');
    await timed("HR's list of balances", hr, '/leave/balance/page?pool=annual');
    if (away.list.length < 20 || report.total < PEOPLE / 2) throw new Error('Leave is missing');
  }
  return Object.entries(times).map(([name, all]) => ({
    name: `${name}, 95th percentile`,
    value: percentile(all.slice(ROUNDS.warmUp), 95),
    unit: 'ms',
  }));
}

/** The calls go through the portal. The job runs in this process, so that its clock can move on. */
async function measure(
  origin: string,
  env: Record<string, string>,
  url: string,
): Promise<Figure[]> {
  let now = new Date();
  const settings = forServer(deploymentOf(settingsSchema.parse(env), true, 0));
  const { services, database } = await openServices(
    { settings, modules, now: () => now },
    new AbortController().signal,
  );
  const { db, clock } = services;
  const night = async (name: string, day: string): Promise<Figure> => {
    now = clock.startOf(day);
    return { name, value: (await milliseconds(() => settleLeave.run(services))) / 1000, unit: 's' };
  };
  try {
    const year = Number(clock.today().slice(0, 4));
    // Not today, which the demo has settled already.
    const first = clock.today() < `${year}-07-01` ? `${year}-07-02` : `${year}-06-01`;
    await runSql(url, ADD_PEOPLE);
    const opening = await night('The nightly job, opening every account', first);
    await runSql(url, addLeave(year));
    await runSql(url, 'vacuum analyze');
    const figures = [
      ...(await timeCalls(origin, `${year}-${first < `${year}-07` ? '03' : '11'}`)),
      opening,
      await night('The nightly job, on a usual night', dayAfter(first, 1)),
      await night('The nightly job, on 1 January', `${year + 1}-01-01`),
    ];
    if ((await db.$count(leaveEntries, eq(leaveEntries.kind, 'carryIn'))) < PEOPLE)
      throw new Error('Some balances were not carried over');
    return figures;
  } finally {
    await database.close();
  }
}

/** A year of a large company's leave, on PostgreSQL. */
export async function yearOfLeave(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const dataDir = await mkdtemp(join(tmpdir(), 'hrm-bench-'));
  const env = { DATABASE_URL: cluster.url, HRM_DATA_KEY: 'a data key for this benchmark alone' };
  const demo = await startService('demo', { env });
  try {
    return await measure(demo.origin, { ...env, HRM_DATA_DIR: dataDir }, cluster.url);
  } finally {
    await demo.stop();
    await cluster.stop();
    await rm(dataDir, { recursive: true });
  }
}
