import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { dataOf, send, signIn } from './client';
import { milliseconds, percentile, type Figure } from './figure';

const PEOPLE = 10_000;
const VISITS = 500_000;
const ROUNDS = { warmUp: 5, timed: 40 };

const FILL = `
  insert into users (login_name, name, dept_id, created_at)
  select 'bench' || n, 'Bench ' || n, (select min(id) from departments) + n % 10, now()
  from generate_series(1, ${PEOPLE}) n;
  insert into user_roles (user_id, role_id)
  select users.id, roles.id from users, roles where login_name like 'bench%' and key = 'manager';
  delete from visits;
  insert into visits (at, user_id, session_id, address, menu_id, menu_name, sys_name, note, click_url, source_url)
  select now() - n * interval '20 seconds', (select min(id) from users where login_name like 'bench%') + n % ${PEOPLE},
    0, '10.0.0.1', '', 'Page ' || n % 50 || '.', '', '', '/page/' || n % 50, ''
  from generate_series(1, ${VISITS}) n`;

/** The access log and "who can do this" of a large company, on PostgreSQL. */
export async function largeRights(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const headers = await signIn(demo.origin, 'admin');
    const ask = async <Data>(path: string): Promise<Data> =>
      dataOf(await send(`${demo.origin}/hrmserver${path}`, headers));
    const rights = await ask<{ list: { id: number; permission: string }[] }>('/sysRights/list');
    const right = rights.list.find(({ permission }) => permission === 'organization:staff:list');

    const calls: [name: string, path: string, least: number][] = [
      ['Who has a permission, of 10,000 holders', `/sysRights/holders?menuId=${right?.id}`, PEOPLE],
      ['Access log at 500,000 visits', '/sysOperLog/page', VISITS],
      ["One person's visits", '/sysOperLog/page?userId=5000', VISITS / PEOPLE],
      ['Search of all those visits', '/sysOperLog/page?keyword=page+7.', VISITS / 50],
    ];
    const figures: Figure[] = [];
    for (const [name, path, least] of calls) {
      const checked = async (): Promise<void> => {
        const { total } = await ask<{ total: number }>(path);
        if (total < least) throw new Error(`${name} gave too few rows`);
      };
      const times: number[] = [];
      while (times.length < ROUNDS.warmUp + ROUNDS.timed) times.push(await milliseconds(checked));
      const value = percentile(times.slice(ROUNDS.warmUp), 95);
      figures.push({ name: `${name}, 95th percentile`, value, unit: 'ms' });
    }
    return figures;
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
