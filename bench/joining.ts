import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import type { Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const PAST = 10_000;

/** Years of finished joinings, and a copy of the demo's approved form for each round. */
const FILL = `
  with made as (
    insert into checklists (kind, user_id, is_intern, day, is_closed)
    select 'joining', 2 + n % 55, false, current_date - n / 5, true from generate_series(1, ${PAST}) n
    returning id)
  insert into checklist_tasks (checklist_id, title, duty, offset_days, done_at)
  select made.id, title, duty, offset_days, now() from made, checklist_steps where kind = 'joining';
  insert into entries (name, email, terms, dept_id, post_id, start_date, state, form, consent_at, link_expires_at, invited_by, created_at, ended_at)
  select name, n || email, terms, dept_id, post_id, start_date, case when n <= ${ROUNDS} then state else 'joined' end,
    form, consent_at, link_expires_at, invited_by, created_at, case when n > ${ROUNDS} then created_at end
  from entries, generate_series(1, ${PAST}) n where state = 'approved'`;

/** The copies share an ID number, which would make each a rehire of the last. */
const FORGET_NUMBER = `update staff_records set id_number_digest = null
  where user_id = (select max(id) from users)`;

/** Joining in a company with a long history, on PostgreSQL. */
export async function manyJoinings(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    const calls = new Timings(demo.origin);
    const hr = await signIn(demo.origin, 'hr');
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    for (let round = 0; round < ROUNDS; round++) {
      const { list } = await calls.time<{ list: { id: number }[] }>(
        'New hires, of 10,000',
        hr,
        '/entry/page?state=approved',
      );
      const { id, version, suggested } = await calls.ask<{
        id: number;
        version: number;
        suggested: object;
      }>(hr, `/entry/detail/${list[0]?.id}`);
      await calls.time('Having one join', hr, '/entry/join', { id, version, ...suggested });
      await calls.time("One's tasks, of 80,000", hr, '/checklist/myTasks');
      await runSql(cluster.url, FORGET_NUMBER);
    }
    return calls.figures();
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
