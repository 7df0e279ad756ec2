import { formatTime } from '@/lib/common/company-time';
import { dayAfter } from '@/lib/common/days';
import { runSql, startCluster } from '@/testing/postgres-cluster';
import { startService } from '@/testing/service';
import { signIn } from './client';
import { milliseconds, type Figure } from './figure';
import { ROUNDS, Timings } from './timings';

const [ROOMS, PEOPLE] = [100, 5000];
const WEEK = `A week of ${ROOMS} rooms, with 3,000 meetings`;

/** Six meetings a weekday in each room, for half a year either way, with three people in each. */
const FILL = `
  insert into users (login_name, name, created_at) select 'p' || n, 'Person ' || n, now() from generate_series(1, ${PEOPLE}) n;
  update users set manager_id = (select min(id) from users where name like 'Person %') + (substr(login_name, 2)::int - 2) / 8
    where name like 'Person %' and login_name <> 'p1';
  insert into meeting_rooms (name, seats, equipment, opens_at, closes_at, needs_approval, days_ahead, longest_minutes, release_minutes)
  select 'Room ' || n, 8, '{}', '08:00', '22:00', false, 366, 0, 0 from generate_series(1, ${ROOMS}) n;
  insert into meeting_series (uid, repeat, first_day, last_day, rule_time, skips_days_off)
  values (gen_random_uuid(), 'none', current_date, current_date, '09:00:00', false);
  insert into meetings (series_id, rule_day, kind, state, room_id, starts_at, ends_at, organiser_id, title, is_private, placed_at)
  select (select max(id) from meeting_series), current_date + d, 'meeting', 'confirmed', room.id, at, at + interval '1 hour',
    2 + (room.id * 31 + h + d + 200) % 4000, '项目例会 ' || room.id, h = 12, now()
  from meeting_rooms room, generate_series(-182, 182) d, generate_series(9, 14) h,
    lateral (select (current_date + d + h * interval '1 hour') at time zone 'Asia/Shanghai' as at) times
  where room.name like 'Room %' and extract(isodow from current_date + d) < 6;
  insert into meeting_attendees (meeting_id, user_id, reply)
  select id, organiser_id + n, 'accepted' from meetings, generate_series(0, 2) n where title like '项目例会%'`;

/** The timeline of a large office, and the launch of a plan for all its staff, on PostgreSQL. */
export async function meetingsAndPlans(): Promise<Figure[]> {
  const cluster = await startCluster({ durable: true });
  const demo = await startService('demo', { env: { DATABASE_URL: cluster.url } });
  try {
    await runSql(cluster.url, FILL);
    await runSql(cluster.url, 'vacuum analyze');
    const [hr, calls] = [await signIn(demo.origin, 'hr'), new Timings(demo.origin)];
    const today = formatTime(new Date(), 'Asia/Shanghai').slice(0, 10);
    const { list: rooms } = await calls.ask<{ list: { id: number; name: string }[] }>(
      hr,
      '/meetingRoom/list',
    );
    const roomId = rooms.find(({ name }) => name === 'Room 1')?.id;

    for (let round = 0; round < ROUNDS; round++) {
      const { list } = await calls.time<{ list: unknown[] }>(
        WEEK,
        hr,
        `/meetingOrder/timeline?days=7&day=${dayAfter(today, round - 95)}`,
      );
      if (list.length < ROOMS * 30) throw new Error('Meetings are missing');
      const day = dayAfter(today, round + 1);
      const wanted = {
        roomId,
        title: 'One more',
        startTime: `${day} 18:00`,
        endTime: `${day} 19:00`,
      };
      await calls.time('Booking a room', hr, '/meetingOrder/create', wanted);
      await calls.time("The home page's meetings", hr, '/meetingOrder/mine?view=today');
    }

    const { list: rules } = await calls.ask<{ list: { id: number }[] }>(
      hr,
      '/evaluationPlan/rules',
    );
    const { id } = await calls.ask<{ id: number }>(hr, '/evaluationPlan/create', {
      ...{
        name: 'Everyone',
        ruleId: rules[0]?.id,
        weights: { self: 10, manager: 50, senior: 20, peer: 20 },
      },
      ...{ firstDay: today, lastDay: today, summaryDue: today, reviewDue: today },
    });
    const launch = await milliseconds(() =>
      calls.ask(hr, '/evaluationPlan/move', { id, version: 1, state: 'open' }),
    );
    const { total } = await calls.ask<{ total: number }>(hr, `/evaluationPlan/get?id=${id}`);
    if (total < PEOPLE) throw new Error('People are missing');
    return [
      ...calls.figures({ [WEEK]: 100 }),
      {
        name: 'Launching a plan for 5,000 people, with 8 reviews each',
        value: launch / 1000,
        unit: 's',
        target: 5,
      },
    ];
  } finally {
    await demo.stop();
    await cluster.stop();
  }
}
