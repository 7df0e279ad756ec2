import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { isHeardBy, mayHear, recordings } from '@/hrmserver/features/recordings/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound, refused, stale } from '@/hrmserver/platform/refusal';
import type { getMeetingRecord, linkRecording, saveMinutes } from '@/lib/contract/meeting-records';
import { MEETING_LIMITS } from '@/lib/contract/meeting-words';
import { requireAction } from './policy';
import { linkedRecordings, MEETING, meetings, readers, ROOM, rooms, type Meeting } from './tables';

type Record = z.output<typeof getMeetingRecord.reply>;
type Heading = Pick<
  Record,
  'id' | 'title' | 'roomName' | 'startTime' | 'endTime' | 'organiserName'
>;

export async function headingOf({ db, clock }: SignedIn, meeting: Meeting): Promise<Heading> {
  return {
    id: meeting.id,
    title: meeting.title,
    roomName: (await requireRow(db, rooms, ROOM, meeting.roomId)).name,
    startTime: clock.format(meeting.startsAt),
    endTime: clock.format(meeting.endsAt),
    organiserName: only(await db.select().from(users).where(eq(users.id, meeting.organiserId)))
      .name,
  };
}

/** Everyone who was invited keeps the record together. */
export async function lockRecord(tx: Tx, caller: SignedIn, id: number): Promise<Meeting> {
  await lockRow(tx, meetings, MEETING, { id });
  return requireAction(tx, caller, 'record', id);
}

export async function readRecord(caller: SignedIn, id: number): Promise<Omit<Record, 'items'>> {
  const { db, user, clock } = caller;
  const meeting = await requireAction(db, caller, 'record', id);
  const isLinked = eq(linkedRecordings.meetingId, id);
  const heard = await db
    .select({ id: recordings.id, title: recordings.theme, at: recordings.recordedAt })
    .from(linkedRecordings)
    .innerJoin(recordings, eq(recordings.id, linkedRecordings.recordingId))
    .where(and(isLinked, isHeardBy(user)))
    .orderBy(recordings.recordedAt);
  return {
    ...meeting,
    ...(await headingOf(caller, meeting)),
    recordings: heard.map((one) => ({ ...one, recordTime: clock.format(one.at) })),
    hiddenRecordings: (await db.$count(linkedRecordings, isLinked)) - heard.length,
    readers: await db
      .select({ id: users.id, name: users.name })
      .from(readers)
      .innerJoin(users, eq(users.id, readers.userId))
      .where(eq(readers.meetingId, id)),
    isOrganiser: meeting.organiserId === user.id,
  };
}

export function writeMinutes(
  caller: SignedIn,
  { id, edition, minutes }: z.output<typeof saveMinutes.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    if ((await lockRecord(tx, caller, id)).edition !== edition) throw stale();
    await tx
      .update(meetings)
      .set({ minutes, edition: edition + 1, editorName: caller.user.name })
      .where(eq(meetings.id, id));
  });
}

export function link(
  caller: SignedIn,
  { id, recordingId, isLinked }: z.output<typeof linkRecording.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockRecord(tx, caller, id);
    if (!(await mayHear(tx, caller.user, recordingId)))
      throw notFound({ zh: '录音', en: 'recording' });
    const isOfMeeting = eq(linkedRecordings.meetingId, id);
    await tx
      .delete(linkedRecordings)
      .where(and(isOfMeeting, eq(linkedRecordings.recordingId, recordingId)));
    if (!isLinked) return;
    if ((await tx.$count(linkedRecordings, isOfMeeting)) >= MEETING_LIMITS.recordings)
      throw refused({
        zh: `一场会议最多关联 ${MEETING_LIMITS.recordings} 条录音`,
        en: `A meeting can have ${MEETING_LIMITS.recordings} recordings at most`,
      });
    await tx.insert(linkedRecordings).values({ meetingId: id, recordingId });
  });
}
