import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import type { Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const CANDIDATES = 100_000;
const CHANGES = 20_000;

/** One candidate in twenty is in the running, and each has an interview with two on its panel. */
const FILL = `
  insert into candidates (opening_id, name, email, mobile, stage, moved_at, created_at)
  select (select min(id) from job_openings), 'Sample ' || n, 'c' || n || '@candidate.example', '198' || lpad(n::text, 8, '0'),
    case when n % 20 = 0 then (array['new', 'screening', 'interviewing', 'offered', 'accepted'])[1 + n / 20 % 5] else 'rejected' end,
    now() - n * interval '1 minute', now() - n * interval '1 minute'
  from generate_series(1, ${CANDIDATES}) n;
  insert into interview_rounds (candidate_id, title, place, starts_at, ends_at, arranger_id)
  select id, 'Past', 'Here', created_at, created_at + interval '1 hour', 1 from candidates where name like 'Sample %';
  insert into interview_seats (round_id, user_id, verdict, comment)
  select id, 2 + (id + n) % 55, 'no', 'Not yet' from interview_rounds, generate_series(1, 2) n where title = 'Past';
  with made as (
    insert into approval_requests (kind_id, version_number, applicant_id, "values", choices, summary, status, round, pass, route_keys, at, created_at)
    select kind_id, version_number, applicant_id, "values", choices, summary, status, round, pass, route_keys, at, created_at
    from approval_requests, generate_series(1, ${CHANGES}) n where id = (select min(id) from job_changes) returning id)
  insert into job_changes (id, user_id, asker_id, type, state, day, lines, reason, created_at)
  select made.id, 2 + made.id % 55, asker_id, type, 'done', day, lines, reason, created_at
  from made, (select * from job_changes order by id limit 1) first`;

/** A recruiter's and HR's screens in a company with a long history, on PostgreSQL. */
export async function manyCandidates(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const [recruiter, hr] = [
      await signIn(demo.origin, 'recruiter'),
      await signIn(demo.origin, 'hr'),
    ];
    const calls = new Timings(demo.origin);

    for (let round = 0; round < ROUNDS; round++) {
      const { columns } = await calls.time<{ columns: { list: unknown[] }[] }>(
        'The board at 100,000 candidates',
        recruiter,
        '/job/candidate/board',
      );
      await calls.time('One candidate', recruiter, `/job/candidate/get?id=${100 + round * 500}`);
      const repeats = await calls.time<{ list: unknown[] }>(
        'The check for earlier applications',
        recruiter,
        '/job/candidate/repeats',
        {
          email: `C${1 + round * 500}@candidate.example`,
          mobile: '19900000000',
        },
      );
      const changes = await calls.time<{ total: number }>(
        "HR's list of 20,000 transfers",
        hr,
        '/jobChange/page',
      );
      if (
        columns.some(({ list }) => list.length < 50) ||
        repeats.list.length !== 1 ||
        changes.total < CHANGES * 0.9
      )
        throw new Error('Records are missing');
    }
    return calls.figures();
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
