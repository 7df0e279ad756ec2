import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import type { Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const PAST = 100_000;

/** Copies of the demo's first paid claim, spread over its staff, each with three invoices. */
const FILL = `
  with first as (select * from claims where type = 'claim' and pay_state = 'paid' order by id limit 1),
  made as (
    insert into approval_requests (kind_id, version_number, applicant_id, "values", choices, summary, status, round, pass, route_keys, at, created_at)
    select kind_id, version_number, 2 + n % 55, "values", choices, summary, status, round, pass, route_keys, at, created_at - n * interval '30 minutes'
    from approval_requests, generate_series(1, ${PAST}) n where id = (select id from first)
    returning id, applicant_id, created_at)
  insert into claims (id, type, user_id, title, entity_id, entity_name, amount, approved, pay_state, payee, paid_on)
  select made.id, type, applicant_id, title || made.id, entity_id, entity_name, 300, 300, pay_state, payee, created_at::date
  from made, first;
  insert into claim_lines (claim_id, place, category_id, day, quantity, amount, approved, invoice_no, invoice_key)
  select id, n, 1 + (id + n) % 7, paid_on, 1, 100, 100, number, number
  from claims, generate_series(0, 2) n, concat('25991', lpad((id * 3 + n)::text, 15, '0')) number where title ~ '[0-9]$'`;

interface Rows {
  total: number;
  list: { id: number }[];
}

interface Claim {
  state: string;
  lines: { id: number; files: object[] }[];
}

/** A claim's way to its payment in a company with a long history, on PostgreSQL. */
export async function manyClaims(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    const calls = new Timings(demo.origin);
    const as = (login: string): ReturnType<typeof signIn> => signIn(demo.origin, login);
    const [staff, manager, finance] = [await as('staff'), await as('manager'), await as('finance')];
    const [earlier] = (await calls.ask<Rows>(staff, '/claim/page?state=paid')).list;
    const [line] = (await calls.ask<Claim>(staff, `/claim/get?id=${earlier?.id}`)).lines;
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const taskOf = async (who: typeof staff, id: number): Promise<number> =>
      (await calls.ask<{ taskId: number }>(who, `/approval/get?id=${id}`)).taskId;

    for (let round = 0; round < ROUNDS; round++) {
      const lines = [{ ...line, invoiceNo: `26993${String(round).padStart(15, '0')}` }];
      const { id } = await calls.time<{ id: number }>('Making a claim', staff, '/claim/submit', {
        title: 'Books',
        lines,
      });
      await calls.ask(manager, '/approval/decide', {
        taskId: await taskOf(manager, id),
        action: 'approve',
      });
      await calls.time("Finance's queue at 100,000 claims", finance, '/claim/page?view=review');
      const claim = await calls.time<Claim>('One claim', finance, `/claim/get?id=${id}`);
      const cuts = [{ id: claim.lines[0]?.id, approved: '300', cutReason: 'One is a novel' }];
      const taskId = await taskOf(finance, id);
      await calls.time('An approval with a cut', finance, '/claim/review', { taskId, lines: cuts });
      const all = await calls.time<Rows>('The list of all claims', finance, '/claim/page?view=all');
      const { state } = await calls.ask<Claim>(staff, `/claim/get?id=${id}`);
      if (all.total < PAST || state !== 'unpaid') throw new Error('A claim was not approved');
    }
    return calls.figures();
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
