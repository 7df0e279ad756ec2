import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import { milliseconds, percentile, type Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const PEOPLE = 10_000;
const RUNS = 5;

/** Each has had three terms of three years, and the last ones end over the next three. */
const FILL = `
  with people as (
    insert into users (login_name, name, created_at)
    select 'bench' || n, 'Person ' || n, now() from generate_series(1, ${PEOPLE}) n returning id),
  records as (insert into staff_records (user_id, hire_date) select id, current_date - 3300 from people)
  insert into contracts (kind, state, number, user_id, start_date, end_date, last_day, is_imported)
  select 'labour', 'done', 'B-' || id || '-' || n, id, last - 1094, last, last, true
  from people, generate_series(0, 2) n, lateral (select current_date + id % 1095 - 10 - n * 1095 as last) term`;

/** HR's lists in a large company, and freezing a labour contract, on PostgreSQL. */
export async function manyContracts(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const [hr, calls] = [await signIn(demo.origin, 'hr'), new Timings(demo.origin)];
    type Rows = { total: number; list: { id: number }[] };
    for (let round = 0; round < ROUNDS; round++) {
      const lists = [
        await calls.time<Rows>('A list of 30,000 contracts', hr, '/contract/page'),
        await calls.time<Rows>('Who is expiring', hr, '/contract/watch?view=expiring'),
        await calls.time<Rows>('Who has no contract', hr, '/contract/watch?view=missing'),
      ];
      if (lists.some(({ total }) => total < 50)) throw new Error('Contracts are missing');
    }

    const id = (await calls.ask<Rows>(hr, '/contract/page?status=draft&kind=labour')).list.at(
      -1,
    )?.id;
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      times.push(await milliseconds(() => calls.ask(hr, '/contract/submit', { id })));
      const { requestId } = await calls.ask<{ requestId: number }>(hr, `/contract/get?id=${id}`);
      await calls.ask(hr, '/approval/withdraw', { id: requestId });
    }
    return [
      ...calls.figures(),
      {
        name: 'Freezing and submitting a labour contract',
        value: percentile(times, 50) / 1000,
        unit: 's',
      },
    ];
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
