import { and, eq, gte, inArray, lt, ne, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { findLikelyWorkdays } from '@/hrmserver/features/calendar/public';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { endsOfMonth } from '@/lib/common/months';
import type { getRoomUse } from '@/lib/contract/meeting-rooms';
import { openMinutes } from './rules/room-policy';
import { attendees, meetings, rooms } from './tables';

const toOnePlace = (value: number): number => Math.round(value * 10) / 10;

export async function readRoomUse(
  { db, clock }: SignedIn,
  month: string,
): Promise<z.output<typeof getRoomUse.reply>> {
  const [first, last] = endsOfMonth(month);
  const isOfMonth = and(
    gte(meetings.startsAt, clock.startOf(first)),
    lt(meetings.startsAt, clock.endOf(last)),
    ne(meetings.kind, 'closure'),
  );
  const isHeld = eq(meetings.state, 'confirmed');
  const people = db.$count(
    attendees,
    and(eq(attendees.meetingId, meetings.id), ne(attendees.reply, 'declined')),
  );
  const used = await db
    .select({
      room: rooms,
      held: sql<number>`(count(*) filter (where ${isHeld}))::int`,
      released: sql<number>`(count(*) filter (where ${meetings.state} = 'released'))::int`,
      minutes: sql<number>`coalesce(sum(extract(epoch from ${meetings.endsAt} - ${meetings.startsAt}) / 60) filter (where ${isHeld}), 0)::int`,
      people: sql<number>`coalesce(sum(${people}) filter (where ${isHeld}), 0)::int`,
    })
    .from(rooms)
    .leftJoin(
      meetings,
      and(
        eq(meetings.roomId, rooms.id),
        isOfMonth,
        inArray(meetings.state, ['confirmed', 'released']),
      ),
    )
    .groupBy(rooms.id)
    .orderBy(rooms.sort, rooms.id);

  const hour = sql<number>`generate_series(
    extract(hour from ${meetings.startsAt} at time zone ${clock.timeZone})::int,
    extract(hour from (${meetings.endsAt} - interval '1 millisecond') at time zone ${clock.timeZone})::int)`.as(
    'hour',
  );
  const hours = db.select({ hour }).from(meetings).where(and(isOfMonth, isHeld)).as('hours');
  const counts = await db
    .select({ hour: hours.hour, count: sql<number>`count(*)::int` })
    .from(hours)
    .groupBy(sql`hour`);
  const { workdays } = await findLikelyWorkdays(db, first, last);

  return {
    rooms: used
      .filter(({ room, held }) => room.isOpen || held > 0)
      .map(({ room, held, released, minutes, people: total }) => ({
        ...room,
        released,
        meetings: held,
        hours: toOnePlace(minutes / 60),
        percent: toOnePlace((minutes * 100) / (openMinutes(room) * workdays.length || 1)),
        meanPeople: toOnePlace(total / (held || 1)),
      })),
    byHour: Array.from(
      { length: 24 },
      (_, at) => counts.find((one) => one.hour === at)?.count ?? 0,
    ),
  };
}
