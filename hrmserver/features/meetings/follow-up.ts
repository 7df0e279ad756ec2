import { and, eq, gt, inArray, isNotNull, lte, ne, notExists, sql, type SQL } from 'drizzle-orm';
import { DAY, MINUTE } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { MEETING_LIMITS, meetingPath } from '@/lib/contract/meeting-words';
import { locationOf } from './invite';
import { lockBookings } from './locks';
import { callOff, setState } from './store';
import { attendees, meetings, rooms } from './tables';

async function remind(services: Services): Promise<void> {
  const { db, clock } = services;
  const soon = await db
    .select({ one: meetings, room: rooms })
    .from(meetings)
    .innerJoin(rooms, eq(rooms.id, meetings.roomId))
    .where(
      and(
        eq(meetings.state, 'confirmed'),
        eq(meetings.kind, 'meeting'),
        gt(meetings.startsAt, clock.now()),
        lte(meetings.startsAt, clock.after(MEETING_LIMITS.minutesEarly * MINUTE)),
      ),
    );
  for (const { one, room } of soon) {
    const coming = await db
      .select()
      .from(attendees)
      .where(and(eq(attendees.meetingId, one.id), ne(attendees.reply, 'declined')));
    const content = `${clock.format(one.startsAt).slice(11, 16)} · ${locationOf(room)}`;
    await tell(
      db,
      services,
      coming.map(({ userId }) => userId),
      {
        key: `meeting-soon:${one.id}:${+one.startsAt}`,
        type: 'info',
        title: { zh: `即将开始：${one.title}`, en: `Starting soon: ${one.title}` },
        content: { zh: content, en: content },
        link: meetingPath(one.id),
      },
    );
  }
}

/** A meeting that ended while the server was down is left as it is: nobody could check in. */
function isDeserted(db: Db, { clock }: Services): SQL | undefined {
  const arrived = db
    .select()
    .from(attendees)
    .where(and(eq(attendees.meetingId, meetings.id), isNotNull(attendees.checkedInAt)));
  const patience = db
    .select({ minutes: sql`nullif(${rooms.releaseMinutes}, 0)` })
    .from(rooms)
    .where(eq(rooms.id, meetings.roomId));
  return and(
    eq(meetings.state, 'confirmed'),
    eq(meetings.kind, 'meeting'),
    inArray(
      meetings.roomId,
      db.select({ id: rooms.id }).from(rooms).where(gt(rooms.releaseMinutes, 0)),
    ),
    gt(meetings.endsAt, clock.now()),
    lte(meetings.endsAt, clock.after(DAY)),
    sql`greatest(${meetings.startsAt}, ${meetings.placedAt}) + (${patience}) * interval '1 minute' <= ${clock.now().toISOString()}::timestamptz`,
    notExists(arrived),
  );
}

async function freeRooms(services: Services): Promise<void> {
  const { db, clock } = services;
  const hasLapsed = and(eq(meetings.state, 'pending'), lte(meetings.endsAt, clock.now()));
  if (
    (await db.$count(meetings, isDeserted(db, services))) +
      (await db.$count(meetings, hasLapsed)) ===
    0
  )
    return;
  await db.transaction(async (tx) => {
    await lockBookings(tx, hasLapsed);
    await setState(
      tx,
      services,
      isDeserted(tx, services),
      { state: 'released' },
      {
        cause: { zh: '无人签到，会议室已释放', en: 'nobody checked in, so the room was freed' },
      },
    );
    await callOff(tx, services, hasLapsed, '', {
      cause: { zh: '未能及时获得批准', en: 'it was not approved in time' },
    });
  });
}

export const followUpMeetings: Job = {
  name: 'follow-up-meetings',
  title: { zh: '跟进会议', en: 'Follow up meetings' },
  cron: '*/5 * * * *',
  async run(services) {
    await remind(services);
    await freeRooms(services);
  },
};
