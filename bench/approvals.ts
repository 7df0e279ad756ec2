import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import type { Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const PAST = 100_000;

/** Copies of the demo's first request, spread over its staff, a tenth of them approved by `manager`. */
const FILL = `
  insert into approval_requests (kind_id, version_number, applicant_id, "values", choices, summary, status, round, pass, route_keys, at, created_at)
  select kind_id, version_number, 2 + n % 55, "values", choices, summary || n, status, round, pass, route_keys, at, created_at - n * interval '10 minutes'
  from (select * from approval_requests order by id limit 1) first, generate_series(1, ${PAST}) n;
  insert into approval_tasks (request_id, round, pass, step_key, seat, place, user_id, actor_id, status)
  select id, 1, 1, 'manager', 0, 0, who, who, 'approved'
  from (select id, case when id % 10 = 0 then (select id from users where login_name = 'manager') else 2 + id % 53 end as who
    from approval_requests where id > 100) past;
  insert into approval_events (request_id, kind, actor_id, created_at)
  select id, kind, applicant_id, created_at from approval_requests, unnest(array['submitted', 'approved', 'finished']) kind where id > 100`;

/** One approver's day in a company with a long history, on PostgreSQL. */
export async function longHistory(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const [staff, manager] = [
      await signIn(demo.origin, 'staff'),
      await signIn(demo.origin, 'manager'),
    ];
    const calls = new Timings(demo.origin);
    const kinds = await calls.ask<{ list: { id: number; name: string }[] }>(
      staff,
      '/approvalKind/open',
    );
    const kindId = kinds.list.find(({ name }) => /加班|Overtime/.test(name))?.id;
    type Rows = { list: { id: number; taskId: number; status: string }[] };
    const [todo, approval] = ['To-do list at 100,000 past requests', 'An approval'];

    for (let round = 0; round < ROUNDS; round++) {
      const values = { day: '2027-01-04', hours: '2', reason: `Round ${round}` };
      await calls.time('Submitting a request', staff, '/approval/submit', { kindId, values });
      const [task] = (await calls.time<Rows>(todo, manager, '/approval/page')).list;
      await calls.time(approval, manager, '/approval/decide', {
        taskId: task?.taskId,
        action: 'approve',
      });
      const [done] = (
        await calls.time<Rows>('Done list of 10,000', manager, '/approval/page?view=done')
      ).list;
      if (done?.id !== task?.id || done?.status !== 'approved')
        throw new Error('A request was not approved');
    }
    return calls.figures({ [todo]: 50, [approval]: 50 });
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
