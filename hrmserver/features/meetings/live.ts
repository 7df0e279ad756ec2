import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import { sessions } from '@/hrmserver/platform/identity/tables';
import { theseUsers, type LiveTopic } from '@/hrmserver/platform/realtime/live-topic';
import { listRooms } from '@/lib/contract/meeting-rooms';
import { getMeeting, getTimeline, listMyMeetings } from '@/lib/contract/meetings';
import { attendees } from './tables';

async function everyoneSignedIn(db: Db): Promise<number[]> {
  return (await db.selectDistinct({ id: sessions.userId }).from(sessions)).map(({ id }) => id);
}

export const roomsChanged: LiveTopic = {
  name: 'rooms.changed',
  calls: [listRooms],
  audience: everyoneSignedIn,
};

export const bookingsChanged: LiveTopic = {
  name: 'bookings.changed',
  calls: [getTimeline, getMeeting],
  audience: everyoneSignedIn,
};

/** Every home page lists meetings, so that is refreshed only for the people in them. */
export const diariesChanged: LiveTopic = {
  name: 'diaries.changed',
  calls: [listMyMeetings, getMeeting],
  audience: theseUsers,
};

export async function announceToAttendees(
  db: Db,
  meetingIds: number[],
  formerIds: number[] = [],
): Promise<void> {
  const people = await db
    .selectDistinct({ id: attendees.userId })
    .from(attendees)
    .where(amongIds(attendees.meetingId, meetingIds));
  await publish(db, diariesChanged, [...people.map(({ id }) => id), ...formerIds]);
}

export async function announce(
  db: Db,
  meetingIds: number[],
  formerIds: number[] = [],
): Promise<void> {
  await publish(db, bookingsChanged, meetingIds.slice(0, 1));
  await announceToAttendees(db, meetingIds, formerIds);
}
