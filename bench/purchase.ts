import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import type { Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const PAST = 100_000;

/** Copies of the demo's first purchase, spread over its staff, each with three lines and a receipt. */
const FILL = `
  with made as (
    insert into approval_requests (kind_id, version_number, applicant_id, "values", choices, summary, status, round, pass, route_keys, at, created_at)
    select kind_id, version_number, 2 + n % 55, "values", choices, summary, status, round, pass, route_keys, at, created_at - n * interval '30 minutes'
    from approval_requests, generate_series(1, ${PAST}) n where id = (select min(id) from purchases)
    returning id, applicant_id, created_at)
  insert into purchases (id, user_id, title, category, reason, total, state, approved_amount, buyer_id, supplier, cost, ordered_at, submitted_at)
  select made.id, applicant_id, title || made.id, category, reason, total, state, approved_amount, buyer_id, supplier, cost, created_at, created_at
  from made, (select * from purchases order by id limit 1) first;
  insert into purchase_lines (purchase_id, item, quantity, unit_price, received)
  select id, 'Item ' || n, 2, 84, 2 from purchases, generate_series(1, 3) n where title ~ '[0-9]$';
  insert into purchase_receipts (purchase_id, request_key, user_id, counts, created_at)
  select id, 'past', user_id, '[]', submitted_at from purchases where title ~ '[0-9]$'`;

/** A buyer's and an applicant's screens in a company with a long history, on PostgreSQL. */
export async function manyPurchases(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const [staff, buyer] = [
      await signIn(demo.origin, 'staff'),
      await signIn(demo.origin, 'finance'),
    ];
    const calls = new Timings(demo.origin);
    type Rows = { total: number; list: { id: number }[] };

    for (let round = 0; round < ROUNDS; round++) {
      const all = await calls.time<Rows>(
        "A buyer's list of 100,000 purchases",
        buyer,
        '/purchase/page?view=all',
      );
      await calls.time("An applicant's list", staff, '/purchase/page');
      const id = (all.list[0]?.id ?? 0) - round * 500;
      const one = await calls.time<{ lines: unknown[] }>(
        'One purchase',
        buyer,
        `/purchase/get?id=${id}`,
      );
      if (all.total < PAST || one.lines.length !== 3) throw new Error('Purchases are missing');
    }
    return calls.figures();
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
