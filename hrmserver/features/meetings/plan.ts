import { and, eq, gt, inArray, lt, ne, not, or, sql, type SQL } from 'drizzle-orm';
import { findLikelyWorkdays } from '@/hrmserver/features/calendar/public';
import { MINUTE } from '@/hrmserver/platform/clock';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { dayAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import { MEETING_LIMITS, type Repeat, type Scope } from '@/lib/contract/meeting-words';
import { holdsRoom, managesRooms } from './policy';
import { roomFault, spanFault, type Fault } from './rules/room-policy';
import { dayOfSpan, daysBetween, onDay, ruleDays, type Span } from './rules/series';
import { attendees, meetings, ROOM, rooms, series, type Meeting, type Room } from './tables';

export interface Slot extends Pick<Meeting, 'roomId' | 'startsAt' | 'endsAt'> {
  day: string;
  /** For a change. */
  meeting?: Meeting;
}

/** What a booking or a change would do. Made again under the lock before anything is stored. */
export interface Plan {
  room: Room;
  slots: Slot[];
  clashes: { day: string; cause: Text }[];
  daysOff: string[];
  unknownYear?: number;
}

export interface Wanted extends Span {
  roomId: number;
}

export const isOverlapping = (startsAt: Date, endsAt: Date): SQL =>
  sql`tstzrange(${meetings.startsAt}, ${meetings.endsAt}) && tstzrange(${startsAt.toISOString()}::timestamptz, ${endsAt.toISOString()}::timestamptz)`;

const overlap = (one: Pick<Slot, 'startsAt' | 'endsAt'>, other: typeof one): boolean =>
  one.startsAt < other.endsAt && other.startsAt < one.endsAt;

function refuse(fault: Fault | undefined): void {
  if (fault) throw badValue(fault.field, fault.text);
}

function lateFault({ clock }: SignedIn, { startsAt, endsAt, meeting }: Slot): Fault | undefined {
  const keepsStart = meeting && +meeting.startsAt === +startsAt;
  if (
    endsAt > clock.now() &&
    (keepsStart || startsAt >= clock.after(-MEETING_LIMITS.minutesLate * MINUTE))
  )
    return undefined;
  return {
    field: endsAt > clock.now() || !keepsStart ? 'startTime' : 'endTime',
    text: { zh: '这个时间已经过去', en: 'That time has passed' },
  };
}

/** It takes no room or time that it didn't have. */
export const isWithinOwn = ({ roomId, startsAt, endsAt, meeting }: Slot): boolean =>
  meeting?.roomId === roomId && startsAt >= meeting.startsAt && endsAt <= meeting.endsAt;

function takenText({ clock }: SignedIn, room: Room, other: Meeting): Text {
  if (other.kind === 'closure')
    return {
      zh: `${room.name}暂停使用：${other.title}`,
      en: `${room.name} is closed: ${other.title}`,
    };
  const hours = `${clock.format(other.startsAt).slice(11, 16)}–${clock.format(other.endsAt).slice(11, 16)}`;
  return {
    zh: `${room.name}在 ${hours} 已被预订`,
    en: `${room.name} is already booked for ${hours}`,
  };
}

function spanningAll(slots: Slot[]): SQL {
  const times = slots.flatMap(({ startsAt, endsAt }) => [+startsAt, +endsAt]);
  return slots.length > 0
    ? isOverlapping(new Date(Math.min(...times)), new Date(Math.max(...times)))
    : sql`false`;
}

/** Sorts the slots into those that can be had and those that can't. */
async function sift(
  db: Db,
  caller: SignedIn,
  room: Room,
  wanted: (Slot & { cause?: Text })[],
): Promise<Pick<Plan, 'slots' | 'clashes'>> {
  const isThere = and(
    holdsRoom,
    inArray(meetings.roomId, [...new Set(wanted.map(({ roomId }) => roomId))]),
    spanningAll(wanted),
  );
  const held = await db.select().from(meetings).where(isThere);
  const causes = new Map(wanted.flatMap((slot) => (slot.cause ? [[slot, slot.cause]] : [])));
  // A meeting that can't move stays where it is, and may then be in the way of the next.
  for (let known = -1; known < causes.size;) {
    known = causes.size;
    const moving = wanted.filter((slot) => !causes.has(slot));
    const movingIds = new Set(moving.map(({ meeting }) => meeting?.id));
    const staying = held.filter(({ id }) => !movingIds.has(id));
    for (const [at, slot] of moving.entries()) {
      const isInWay = (other: Slot | Meeting): boolean =>
        other.roomId === slot.roomId && overlap(other, slot);
      const other = staying.find(isInWay) ?? moving.slice(0, at).find(isInWay)?.meeting;
      if (other) causes.set(slot, takenText(caller, room, other));
    }
  }
  return {
    slots: wanted.filter((slot) => !causes.has(slot)),
    clashes: [...causes]
      .map(([{ day }, cause]) => ({ day, cause }))
      .sort((a, b) => a.day.localeCompare(b.day)),
  };
}

function slotOf({ clock }: SignedIn, roomId: number, span: Span, meeting?: Meeting): Slot {
  return {
    roomId,
    day: dayOfSpan(span),
    startsAt: clock.startOf(span.startTime),
    endsAt: clock.startOf(span.endTime),
    meeting,
  };
}

export async function planBooking(
  db: Db,
  caller: SignedIn,
  wanted: Wanted & { repeat: Repeat; until?: string; skipsDaysOff: boolean },
): Promise<Plan> {
  const { repeat, until = '' } = wanted;
  const [room, firstDay, today] = [
    await requireRow(db, rooms, ROOM, wanted.roomId),
    dayOfSpan(wanted),
    caller.clock.today(),
  ];
  refuse(
    spanFault(wanted) ??
      lateFault(caller, slotOf(caller, room.id, wanted)) ??
      roomFault(room, wanted, today),
  );
  const [lastDay, furthest] = [
    repeat === 'none' ? firstDay : until,
    dayAfter(today, room.daysAhead),
  ];
  if (lastDay < firstDay || lastDay > furthest)
    throw badValue('until', {
      zh: `重复的截止日期应在 ${firstDay} 至 ${furthest} 之间`,
      en: `The series must end on a day from ${firstDay} to ${furthest}`,
    });

  const given = ruleDays({ repeat, firstDay, lastDay });
  const skips = repeat === 'workdays' || (repeat !== 'none' && wanted.skipsDaysOff);
  const { workdays, unknownYear } = skips
    ? await findLikelyWorkdays(db, firstDay, lastDay)
    : { workdays: given };
  const days = given.filter((day) => workdays.includes(day));
  if (days.length > MEETING_LIMITS.occurrences)
    throw badValue('until', {
      zh: `一个系列最多 ${MEETING_LIMITS.occurrences} 场`,
      en: `A series has ${MEETING_LIMITS.occurrences} meetings at most`,
    });
  return {
    room,
    unknownYear,
    daysOff: repeat === 'workdays' ? [] : given.filter((day) => !days.includes(day)),
    ...(await sift(
      db,
      caller,
      room,
      days.map((day) => slotOf(caller, room.id, onDay(wanted, day))),
    )),
  };
}

/** This meeting, and those of its series that the scope takes in. What has begun is never rewritten. */
export function inScope(
  { clock }: Pick<SignedIn, 'clock'>,
  meeting: Meeting,
  scope: Scope,
): SQL | undefined {
  const others = and(
    eq(meetings.seriesId, meeting.seriesId),
    holdsRoom,
    gt(meetings.startsAt, clock.now()),
    scope === 'following' ? gt(meetings.ruleDay, meeting.ruleDay) : undefined,
  );
  return or(eq(meetings.id, meeting.id), scope === 'one' ? undefined : others);
}

const DAY_OFF = { zh: '不是工作日', en: 'It is a day off' };

/** Only what differs from this meeting is carried to the others, so each keeps its own exceptions. */
export async function planChange(
  db: Db,
  caller: SignedIn,
  meeting: Meeting,
  wanted: Wanted & { scope: Scope },
): Promise<Plan> {
  const { clock } = caller;
  refuse(spanFault(wanted));
  const spanOf = (one: Meeting): Span => ({
    startTime: clock.format(one.startsAt),
    endTime: clock.format(one.endsAt),
  });
  const [old, own] = [spanOf(meeting), slotOf(caller, wanted.roomId, wanted, meeting)];
  const hasBegun = meeting.state === 'confirmed' && meeting.startsAt <= clock.now();
  if (hasBegun && (wanted.roomId !== meeting.roomId || wanted.startTime !== old.startTime))
    throw refused({
      zh: '会议已经开始，不能再改会议室和开始时间',
      en: "The meeting has begun, so its room and its start can't be changed",
    });
  const room = await requireRow(db, rooms, ROOM, wanted.roomId);
  refuse(
    lateFault(caller, own) ??
      (isWithinOwn(own) ? undefined : roomFault(room, wanted, clock.today())),
  );

  if (hasBegun && needsApproval(caller, room) && !isWithinOwn(own))
    throw refused({
      zh: `${room.name}须经审批，会议开始后不能延长；请另行预订之后的时间`,
      en: `${room.name} needs approval, so a meeting that has begun can't be extended; book the time after it`,
    });

  const targets = await db
    .select({ one: meetings, itsRoom: rooms, skipsDaysOff: series.skipsDaysOff })
    .from(meetings)
    .innerJoin(rooms, eq(rooms.id, meetings.roomId))
    .innerJoin(series, eq(series.id, meetings.seriesId))
    .where(inScope(caller, meeting, wanted.scope))
    .orderBy(meetings.startsAt);
  const steps = daysBetween(dayOfSpan(old), dayOfSpan(wanted));
  const hasNewHours = JSON.stringify(onDay(wanted, dayOfSpan(old))) !== JSON.stringify(old);
  const moved = targets.map(({ one, itsRoom, skipsDaysOff }) => {
    const span = onDay(hasNewHours ? wanted : spanOf(one), dayAfter(dayOfSpan(spanOf(one)), steps));
    const target = wanted.roomId === meeting.roomId ? itsRoom : room;
    const slot = slotOf(caller, target.id, span, one);
    const fault =
      lateFault(caller, slot) ??
      (isWithinOwn(slot) ? undefined : roomFault(target, span, clock.today()));
    const elsewhere = target.id !== room.id && needsApproval(caller, target) && !isWithinOwn(slot);
    const alone = {
      zh: `在${target.name}，须单独修改`,
      en: `It is in ${target.name}; change it by itself`,
    };
    const mindsCalendar = skipsDaysOff && steps !== 0 && one.id !== meeting.id;
    return { ...slot, mindsCalendar, cause: fault?.text ?? (elsewhere ? alone : undefined) };
  });
  const days = moved.map(({ day }) => day).sort();
  const { workdays } = await findLikelyWorkdays(db, days[0] ?? own.day, days.at(-1) ?? own.day);
  for (const slot of moved)
    if (slot.mindsCalendar && !workdays.includes(slot.day)) slot.cause ??= DAY_OFF;
  return { room, daysOff: [], ...(await sift(db, caller, room, moved)) };
}

export const needsApproval = ({ user }: SignedIn, room: Room): boolean =>
  room.needsApproval && !managesRooms(user);

/** The slots, once it is plain that the caller accepts what they can't have. */
export function requireSlots({ slots, clashes }: Plan, skipsClashes: boolean): Slot[] {
  const [first] = clashes;
  if (!first && slots.length === 0)
    throw badValue('until', { zh: '这些日期都不是工作日', en: 'None of those days is a workday' });
  if (!first || (skipsClashes && slots.length > 0)) return slots;
  if (clashes.length + slots.length === 1) throw refused(first.cause);
  const days = clashes.slice(0, 10).map(({ day }) => day);
  const more = clashes.length > days.length ? '…' : '';
  throw refused({
    zh: `有 ${clashes.length} 场无法安排（${days.join('、')}${more}）：${first.cause.zh}`,
    en: `${clashes.length} of the meetings can't be placed (${days.join(', ')}${more}): ${first.cause.en}`,
  });
}

export interface Engagement extends Pick<Meeting, 'startsAt' | 'endsAt' | 'kind'> {
  userName: string;
}

/** These people's other meetings at those times. It tells only that they are busy. */
export async function findEngagements(
  db: Db,
  userIds: number[],
  slots: Pick<Slot, 'startsAt' | 'endsAt' | 'meeting'>[],
): Promise<Engagement[]> {
  if (slots.length === 0) return [];
  const { startsAt, endsAt, kind } = meetings;
  const found = await db
    .select({ userName: users.name, startsAt, endsAt, kind })
    .from(attendees)
    .innerJoin(meetings, eq(meetings.id, attendees.meetingId))
    .innerJoin(users, eq(users.id, attendees.userId))
    .where(
      and(
        amongIds(attendees.userId, userIds),
        ne(attendees.reply, 'declined'),
        holdsRoom,
        not(
          amongIds(
            meetings.id,
            slots.flatMap(({ meeting }) => meeting?.id ?? []),
          ),
        ),
        gt(endsAt, new Date(Math.min(...slots.map((slot) => +slot.startsAt)))),
        lt(startsAt, new Date(Math.max(...slots.map((slot) => +slot.endsAt)))),
      ),
    )
    .orderBy(startsAt, users.id);
  return found.filter((one) => slots.some((slot) => overlap(one, slot)));
}
