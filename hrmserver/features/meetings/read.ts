import {
  and,
  asc,
  desc,
  eq,
  exists,
  gt,
  lt,
  lte,
  ne,
  sql,
  type Column,
  type SQL,
} from 'drizzle-orm';
import type * as z from 'zod';
import { mayOpenRequest } from '@/hrmserver/features/approvals/public';
import { findLikelyWorkdays } from '@/hrmserver/features/calendar/public';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { contains, mapPage, only, readPageByIds } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import type { SearchSource } from '@/hrmserver/platform/search/source';
import { dayAfter } from '@/lib/common/days';
import { meetingPath, summaryPath } from '@/lib/contract/meeting-words';
import type {
  booking,
  getMeeting,
  getTimeline,
  listMyMeetings,
  meeting,
  meetingRow,
} from '@/lib/contract/meetings';
import { isReturned } from './approval';
import { isOverlapping } from './plan';
import { actionsOn, holdsRoom, isAttendedBy, stateOf } from './policy';
import { isSummaryFor } from './summary';
import { attendees, linkedRecordings, MEETING, meetings, rooms, series } from './tables';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
function selectMeetings({ db, user }: SignedIn) {
  return db
    .select({
      one: meetings,
      room: rooms,
      rule: series,
      seat: attendees,
      organiserName: users.name,
    })
    .from(meetings)
    .innerJoin(rooms, eq(rooms.id, meetings.roomId))
    .innerJoin(series, eq(series.id, meetings.seriesId))
    .innerJoin(users, eq(users.id, meetings.organiserId))
    .leftJoin(attendees, and(eq(attendees.meetingId, meetings.id), eq(attendees.userId, user.id)));
}

type Found = Awaited<ReturnType<typeof selectMeetings>>[number];

const isHidden = ({ user }: SignedIn, { one, seat }: Found): boolean =>
  one.isPrivate && !seat && one.organiserId !== user.id;

function rowOf(caller: SignedIn, found: Found): z.output<typeof meetingRow> {
  const { one, room, rule, seat, organiserName } = found;
  return {
    ...(isHidden(caller, found)
      ? { title: '', organiserName: '', kind: 'meeting' }
      : { title: one.title, organiserName, kind: one.kind }),
    id: one.id,
    state: stateOf(one, caller.clock),
    roomId: room.id,
    roomName: room.name,
    startTime: caller.clock.format(one.startsAt),
    endTime: caller.clock.format(one.endsAt),
    isPrivate: one.isPrivate,
    repeat: rule.repeat,
    reply: seat?.reply ?? null,
    actions: actionsOn(caller, one, seat),
  };
}

export async function readMeeting(
  caller: SignedIn,
  { id, requestId }: z.output<typeof getMeeting.request>,
): Promise<z.output<typeof meeting>> {
  const { db, user, clock } = caller;
  const [found] = await selectMeetings(caller)
    .where(id ? eq(meetings.id, id) : eq(meetings.requestId, requestId ?? 0))
    .orderBy(desc(holdsRoom), desc(gt(meetings.endsAt, clock.now())), meetings.startsAt)
    .limit(1);
  if (!found) throw notFound(MEETING);
  const { one, room, rule, seat } = found;
  const isInside = seat !== null || one.organiserId === user.id;
  const people = await db
    .select({ id: users.id, name: users.name, deptName: departments.name, seat: attendees })
    .from(attendees)
    .innerJoin(users, eq(users.id, attendees.userId))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(isHidden(caller, found) ? sql`false` : eq(attendees.meetingId, one.id))
    .orderBy(desc(eq(users.id, one.organiserId)), users.id);
  const row = rowOf(caller, found);
  const hasSummary =
    (await db.$count(meetings, and(eq(meetings.id, one.id), isSummaryFor(caller)))) > 0;
  return {
    ...row,
    ...(isInside ? one : { agenda: '', link: '', note: '', ownerPath: '' }),
    state: row.state,
    version: one.version,
    place: room.place,
    until: rule.lastDay,
    attendees: people.map((person) => ({
      ...person,
      deptName: person.deptName ?? undefined,
      isOrganiser: person.id === one.organiserId,
      reply: person.seat.reply,
      isCheckedIn: person.seat.checkedInAt !== null,
    })),
    requestId:
      one.requestId && (await mayOpenRequest(db, caller, user, one.requestId))
        ? one.requestId
        : undefined,
    isReturned: isInside && (await isReturned(db, one)),
    summaryPath: hasSummary ? summaryPath(row.startTime, one.title) : '',
  };
}

type Query = z.output<typeof listMyMeetings.request>;

function inView({ db, clock }: SignedIn, view: Query['view']): SQL | undefined {
  const [now, today] = [clock.now(), clock.today()];
  const linked = db
    .select()
    .from(linkedRecordings)
    .where(eq(linkedRecordings.meetingId, meetings.id));
  return {
    ahead: and(holdsRoom, gt(meetings.endsAt, now)),
    today: and(
      holdsRoom,
      gt(meetings.endsAt, clock.startOf(today)),
      lt(meetings.startsAt, clock.endOf(today)),
    ),
    past: and(eq(meetings.state, 'confirmed'), lte(meetings.endsAt, now)),
    minutes: ne(meetings.minutes, ''),
    recordings: exists(linked),
  }[view];
}

export async function findMine(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listMyMeetings.reply>> {
  const { db, user } = caller;
  const where = and(
    isAttendedBy(db, user.id),
    inView(caller, query.view),
    contains(query.keyword, meetings.title, meetings.minutes),
  );
  const direction = query.view === 'ahead' || query.view === 'today' ? asc : desc;
  const order = [direction(meetings.startsAt), meetings.id];
  const chosen = db
    .select({ id: meetings.id })
    .from(meetings)
    .where(where)
    .orderBy(...order);
  const page = await readPageByIds(chosen, db.$count(meetings, where), query, (ids) =>
    selectMeetings(caller)
      .where(amongIds(meetings.id, ids))
      .orderBy(...order),
  );
  return mapPage(page, (found) => rowOf(caller, found));
}

/** The database words the rows: for a week of a hundred rooms, doing so here takes several times as long. */
export async function readTimeline(
  { db, user, clock }: SignedIn,
  { day, days }: z.output<typeof getTimeline.request>,
): Promise<z.output<typeof getTimeline.reply>> {
  const lastDay = dayAfter(day, days - 1);
  const written = (column: Column): SQL =>
    sql`to_char(${column} at time zone ${clock.timeZone}, 'YYYY-MM-DD HH24:MI:SS')`;
  const isOwn = sql`${meetings.organiserId} = ${user.id}`;
  const isSeated = sql`${attendees.userId} is not null`;
  const shown = (column: Column): SQL =>
    sql`case when ${meetings.isPrivate} and not (${isOwn} or ${isSeated}) then '' else ${column} end`;
  const rows = db
    .select({
      id: meetings.id,
      roomId: sql`${meetings.roomId}`.as('roomId'),
      version: meetings.version,
      startTime: written(meetings.startsAt).as('startTime'),
      endTime: written(meetings.endsAt).as('endTime'),
      title: shown(meetings.title).as('title'),
      organiserName: shown(users.name).as('organiserName'),
      isPending: sql`${meetings.state} = 'pending'`.as('isPending'),
      part: sql`case when ${meetings.kind} = 'closure' then 'closure'
        when ${isOwn} and ${meetings.kind} = 'meeting' then 'own'
        when ${isOwn} or ${attendees.reply} <> 'declined' then 'invited' else 'other' end`.as(
        'part',
      ),
    })
    .from(meetings)
    .innerJoin(users, eq(users.id, meetings.organiserId))
    .leftJoin(attendees, and(eq(attendees.meetingId, meetings.id), eq(attendees.userId, user.id)))
    .where(and(holdsRoom, isOverlapping(clock.startOf(day), clock.endOf(lastDay))))
    .orderBy(meetings.startsAt)
    .as('booked');
  const { list } = only(
    await db.select({ list: sql<z.output<typeof booking>[] | null>`json_agg(booked)` }).from(rows),
  );
  return { list: list ?? [], ...(await findLikelyWorkdays(db, day, lastDay)) };
}

export const meetingSearch: SearchSource = {
  key: 'meetings',
  label: { zh: '会议', en: 'Meetings' },
  icon: 'room',
  async find(caller, words, limit) {
    const { db, user, clock } = caller;
    const matches = words.map((word) => contains(word, meetings.title, meetings.minutes));
    const found = await selectMeetings(caller)
      .where(and(isAttendedBy(db, user.id), holdsRoom, eq(meetings.isPrivate, false), ...matches))
      .orderBy(
        sql`abs(extract(epoch from ${meetings.startsAt} - ${clock.now().toISOString()}::timestamptz))`,
      )
      .limit(limit);
    return found.map(({ one, room }) => ({
      title: one.title,
      detail: room.name,
      time: clock.format(one.startsAt),
      link: meetingPath(one.id),
    }));
  },
};
