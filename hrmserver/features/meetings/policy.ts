import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { MINUTE, type Clock } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import type { Text } from '@/lib/common/locale';
import { hasPermission } from '@/lib/common/permissions';
import {
  HOLDING,
  MANAGE_ROOMS,
  MEETING_LIMITS,
  type MeetingState,
} from '@/lib/contract/meeting-words';
import { MEETING_ACTIONS } from '@/lib/contract/meetings';
import { attendees, MEETING, meetings, type Attendee, type Meeting } from './tables';

export type MeetingAction = (typeof MEETING_ACTIONS)[number];

export const managesRooms = (user: User): boolean => hasPermission(user, [MANAGE_ROOMS]);

export const holdsRoom: SQL = inArray(meetings.state, [...HOLDING]);
const isHolding = ({ state }: Meeting): boolean => state === 'pending' || state === 'confirmed';

export const isAttendedBy = (db: Db, userId: number): SQL =>
  inArray(
    meetings.id,
    db.select({ id: attendees.meetingId }).from(attendees).where(eq(attendees.userId, userId)),
  );

export function stateOf({ state, startsAt, endsAt }: Meeting, clock: Clock): MeetingState {
  if (state !== 'confirmed' || clock.now() < startsAt) return state;
  return clock.now() < endsAt ? 'running' : 'ended';
}

export const mayRate = (meeting: Meeting, seat: Attendee): boolean =>
  seat.userId !== meeting.organiserId && (seat.reply !== 'declined' || seat.checkedInAt !== null);

interface Gate {
  isTheirs: boolean;
  isTime: boolean;
  otherwise: Text;
}

function gatesOf(
  { user, clock }: SignedIn,
  meeting: Meeting,
  seat: Attendee | null,
): Record<MeetingAction, Gate> {
  const state = stateOf(meeting, clock);
  const [isOrganiser, isPlain] = [meeting.organiserId === user.id, meeting.kind === 'meeting'];
  const isAhead = state === 'pending' || state === 'confirmed';
  const isNear = meeting.startsAt <= clock.after(MEETING_LIMITS.minutesEarly * MINUTE);
  const isInCharge = isOrganiser || managesRooms(user);
  const over = { zh: '这场会议已结束或已取消', en: 'That meeting is over or has been cancelled' };
  return {
    edit: {
      isTheirs: isOrganiser && isPlain,
      isTime: isHolding(meeting) && meeting.endsAt > clock.now(),
      otherwise: over,
    },
    cancel: {
      isTheirs: isInCharge && meeting.kind !== 'interview',
      isTime: isAhead,
      otherwise: {
        zh: '只能取消尚未开始的会议',
        en: 'Only a meeting that has not begun can be cancelled',
      },
    },
    end: {
      isTheirs: isInCharge,
      isTime: state === 'running',
      otherwise: { zh: '这场会议不在进行中', en: 'That meeting is not in progress' },
    },
    reply: {
      isTheirs: seat !== null && !isOrganiser && isPlain,
      isTime: (isAhead || state === 'running') && !seat?.checkedInAt,
      otherwise: { zh: '已不能再回复这场会议', en: 'It is too late to answer that invitation' },
    },
    checkIn: {
      isTheirs: seat !== null && isPlain,
      isTime: isNear && (state === 'confirmed' || state === 'running') && !seat?.checkedInAt,
      otherwise: {
        zh: `从开始前 ${MEETING_LIMITS.minutesEarly} 分钟到结束，每人可签到一次`,
        en: `Check in once, from ${MEETING_LIMITS.minutesEarly} minutes before the start until the end`,
      },
    },
    record: {
      isTheirs: seat !== null && isPlain,
      isTime: isHolding(meeting) || meeting.edition > 0,
      otherwise: { zh: '这场会议没有举行', en: 'That meeting did not take place' },
    },
    rate: {
      isTheirs: seat !== null && isPlain && mayRate(meeting, seat),
      isTime: state === 'ended' && !seat?.rating,
      otherwise: {
        zh: '会议结束后可评价一次',
        en: 'A meeting can be rated once, after it has ended',
      },
    },
    ratings: {
      isTheirs: isOrganiser && isPlain,
      isTime: state === 'ended',
      otherwise: { zh: '会议结束后才有评价', en: 'There are no ratings until it has ended' },
    },
  };
}

export function actionsOn(
  caller: SignedIn,
  meeting: Meeting,
  seat: Attendee | null,
): MeetingAction[] {
  const gates = gatesOf(caller, meeting, seat);
  return MEETING_ACTIONS.filter((action) => gates[action].isTheirs && gates[action].isTime);
}

export const isSeat = (meetingId: number, userId: number): SQL | undefined =>
  and(eq(attendees.meetingId, meetingId), eq(attendees.userId, userId));

async function findSeat(db: Db, meetingId: number, userId: number): Promise<Attendee | null> {
  return (await db.select().from(attendees).where(isSeat(meetingId, userId)))[0] ?? null;
}

/** The meeting, if the caller may do this to it now. */
export async function requireAction(
  db: Db,
  caller: SignedIn,
  action: MeetingAction,
  id: number,
): Promise<Meeting> {
  const meeting = await requireRow(db, meetings, MEETING, id);
  const gate = gatesOf(caller, meeting, await findSeat(db, id, caller.user.id))[action];
  if (!gate.isTheirs)
    throw forbidden({
      zh: '您在这场会议中的身份不能执行此操作',
      en: 'Your part in that meeting does not allow this',
    });
  if (!gate.isTime) throw refused(gate.otherwise);
  return meeting;
}
