import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { forServer, deploymentOf } from '@/cli/settings/deployment';
import { settingsSchema } from '@/cli/settings/schema';
import { storedToken } from '@/hrmserver/features/chat/credentials';
import { noticeGroups } from '@/hrmserver/features/chat/tables';
import { startRobots } from '@/hrmserver/features/chat/testing/robots';
import { sendGreetings } from '@/hrmserver/features/greetings/send-greetings';
import { openServices } from '@/hrmserver/platform/open-services';
import { modules } from '@/hrmserver/wiring';
import { dayAfter } from '@/lib/common/days';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { dataOf, send, signIn } from './client';
import { milliseconds, percentile, type Figure } from './figure';

const PEOPLE = 10_000;
const ROUNDS = { warmUp: 5, timed: 40 };
const DEMO_GROUPS = 3;

const FILL = `
  insert into users (login_name, name, created_at)
  select 'bench' || n, '同事' || n, now() from generate_series(1, ${PEOPLE}) n;
  insert into staff_records (user_id, birth_date, birthday_type, lunar_month, lunar_day)
  select id, date '1980-01-01' + id, case when id % 5 = 0 then 'lunar' else 'solar' end,
    1 + id / 150 % 12, 1 + id / 5 % 30
  from users where login_name like 'bench%'`;

type Env = Record<string, string>;

function figureOf(name: string, times: number[]): Figure {
  return {
    name: `${name}, 95th percentile`,
    value: percentile(times.slice(ROUNDS.warmUp), 95),
    unit: 'ms',
  };
}

async function timeCalendar(env: Env & { DATABASE_URL: string }): Promise<Figure> {
  const demo = await startService('demo', { env });
  try {
    await runSql(env.DATABASE_URL, FILL);
    await runSql(env.DATABASE_URL, 'vacuum analyze');
    const headers = await signIn(demo.origin, 'hr');
    const ask = async (): Promise<void> => {
      const { list } = await dataOf<{ list: { greetings: { names: string[] }[] }[] }>(
        await send(`${demo.origin}/hrmserver/welfareCalendar`, headers),
      );
      const names = list.flatMap(({ greetings }) => greetings).flatMap((one) => one.names);
      if (names.length < PEOPLE / 8) throw new Error('The calendar has too few people');
    };
    const times: number[] = [];
    while (times.length < ROUNDS.warmUp + ROUNDS.timed) times.push(await milliseconds(ask));
    return figureOf('The 60-day greeting calendar at 10,000 people', times);
  } finally {
    await demo.stop();
  }
}

/** In this process, so that the clock can move on a day at a time. */
async function timeDays(env: Env): Promise<Figure[]> {
  let now = new Date();
  const robots = await startRobots(() => now);
  const dataDir = await mkdtemp(join(tmpdir(), 'hrm-bench-'));
  const deployment = deploymentOf(settingsSchema.parse({ ...env, HRM_DATA_DIR: dataDir }), true, 0);
  const settings = { ...forServer(deployment), robotUrls: robots.urls };
  const { services, database } = await openServices(
    { settings, modules, now: () => now },
    new AbortController().signal,
  );
  try {
    const { db, cipher, clock } = services;
    const groups = [];
    for (const { id, service } of await db.select().from(noticeGroups)) {
      const robot = robots.add(service);
      await db
        .update(noticeGroups)
        .set(storedToken(cipher, service, robot.token))
        .where(eq(noticeGroups.id, id));
      groups.push(robot);
    }
    const [sending, idle]: [number[], number[]] = [[], []];
    while (sending.length < ROUNDS.warmUp + ROUNDS.timed) {
      now = clock.startOf(`${dayAfter(clock.today(), 1)} 09:00:00`);
      sending.push(await milliseconds(() => sendGreetings.run(services)));
      idle.push(await milliseconds(() => sendGreetings.run(services)));
    }
    if (groups.filter(({ said }) => said.length >= sending.length).length < DEMO_GROUPS) {
      throw new Error('Some birthday greetings did not arrive');
    }
    return [
      figureOf("Planning and sending a day's greetings", sending),
      figureOf('The check that runs each minute', idle),
    ];
  } finally {
    await database.close();
    await robots.stop();
    await rm(dataDir, { recursive: true });
  }
}

/** The demo's greetings for a large company, on PostgreSQL. */
export async function manyGreetings(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const env = { DATABASE_URL: cluster.url, HRM_DATA_KEY: 'a data key for this benchmark alone' };
  try {
    return [await timeCalendar(env), ...(await timeDays(env))];
  } finally {
    await cluster.stop();
  }
}
