import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue } from '@/hrmserver/platform/refusal';
import { meetingPath } from '@/lib/contract/meeting-words';
import type { cancelMeeting, replyToMeeting } from '@/lib/contract/meetings';
import { announce, announceToAttendees } from './live';
import { inSeriesOf, lockBookings } from './locks';
import { inScope } from './plan';
import { isSeat, requireAction } from './policy';
import { callOff } from './store';
import { attendees, meetings, ROOM, rooms, type Meeting } from './tables';

export const roomTakenAction: AuditAction = {
  name: 'meeting.takeRoom',
  label: { zh: '取消或结束他人的会议', en: "Cancelled or ended someone else's meeting" },
};

/** The log names the room and the time, since the meeting may be private. */
async function auditIfAnothers(tx: Tx, caller: SignedIn, meeting: Meeting): Promise<void> {
  if (meeting.organiserId === caller.user.id) return;
  const { name } = await requireRow(tx, rooms, ROOM, meeting.roomId);
  await audit(tx, caller, roomTakenAction, {
    target: `${name} ${caller.clock.format(meeting.startsAt)}`,
  });
}

export function cancel(
  caller: SignedIn,
  { id, scope, note }: z.output<typeof cancelMeeting.request>,
): Promise<void> {
  const { db, user } = caller;
  return db.transaction(async (tx) => {
    await lockBookings(tx, inSeriesOf(tx, id));
    const meeting = await requireAction(tx, caller, 'cancel', id);
    if (meeting.organiserId !== user.id && meeting.kind === 'meeting' && note === '')
      throw badValue('note', {
        zh: '取消他人的会议须说明原因',
        en: "Say why you are cancelling someone else's meeting",
      });
    const cause = note ? { zh: `${user.name}：${note}`, en: `${user.name}: ${note}` } : undefined;
    await callOff(tx, caller, inScope(caller, meeting, scope), note, { actorId: user.id, cause });
    await auditIfAnothers(tx, caller, meeting);
  });
}

export function endNow(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockBookings(tx);
    const meeting = await requireAction(tx, caller, 'end', id);
    // To the minute, so that the room can be booked from the time on the clock.
    const endsAt = caller.clock.startOf(caller.clock.format(caller.clock.now()).slice(0, 16));
    const isIt = eq(meetings.id, id);
    if (endsAt <= meeting.startsAt)
      await callOff(tx, caller, isIt, '', { actorId: caller.user.id });
    else
      await tx
        .update(meetings)
        .set({ endsAt, version: meeting.version + 1 })
        .where(isIt);
    await auditIfAnothers(tx, caller, meeting);
    await announce(tx, [id]);
  });
}

export function reply(
  caller: SignedIn,
  input: z.output<typeof replyToMeeting.request>,
): Promise<void> {
  const { db, user, clock } = caller;
  return db.transaction(async (tx) => {
    await lockBookings(tx);
    const meeting = await requireAction(tx, caller, 'reply', input.id);
    const ids = (
      await tx
        .select({ id: meetings.id })
        .from(meetings)
        .where(inScope(caller, meeting, input.scope))
    ).map(({ id }) => id);
    await tx
      .update(attendees)
      .set({ reply: input.reply })
      .where(and(amongIds(attendees.meetingId, ids), eq(attendees.userId, user.id)));
    await announceToAttendees(tx, ids);
    if (input.reply === 'accepted') return;
    const when = clock.format(meeting.startsAt).slice(0, 16);
    await tell(tx, caller, [meeting.organiserId], {
      key: `meeting-declined:${meeting.id}:${meeting.version}:${user.id}`,
      type: 'info',
      title: {
        zh: `${user.name}不参加：${meeting.title}`,
        en: `${user.name} declined: ${meeting.title}`,
      },
      content: { zh: when, en: when },
      link: meetingPath(meeting.id),
    });
  });
}

export function arrive(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockBookings(tx);
    await requireAction(tx, caller, 'checkIn', id);
    await tx
      .update(attendees)
      .set({ reply: 'accepted', checkedInAt: caller.clock.now() })
      .where(isSeat(id, caller.user.id));
    await announceToAttendees(tx, [id]);
  });
}
