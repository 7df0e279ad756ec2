import { and, eq, exists, gte, lt, ne, or, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { requirePresentStaff } from '@/hrmserver/platform/directory/present-staff';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, forbidden, refused } from '@/hrmserver/platform/refusal';
import type { getSummaries, shareSummary } from '@/lib/contract/meeting-records';
import { slugOf, summaryPath } from '@/lib/contract/meeting-words';
import { findItemsOf } from './action-items';
import { isAttendedBy } from './policy';
import { headingOf, lockRecord } from './record';
import { attendees, meetings, readers } from './tables';

/** A condition on `meetings`. No permission opens a summary: only its organiser does. */
export function isSummaryFor({ db, user }: SignedIn): SQL | undefined {
  const named = db
    .select()
    .from(readers)
    .where(and(eq(readers.meetingId, meetings.id), eq(readers.userId, user.id)));
  const isForAll = and(eq(meetings.sharing, 'everyone'), eq(meetings.isPrivate, false));
  return and(ne(meetings.minutes, ''), or(isAttendedBy(db, user.id), isForAll, exists(named)));
}

/** The address can be guessed, so the answer is the same whether or not there was such a meeting. */
export async function readSummaries(
  caller: SignedIn,
  { selectDate, title }: z.output<typeof getSummaries.request>,
): Promise<z.output<typeof getSummaries.reply>> {
  const { db, clock } = caller;
  const ofDay = await db
    .select()
    .from(meetings)
    .where(
      and(
        gte(meetings.startsAt, clock.startOf(selectDate)),
        lt(meetings.startsAt, clock.endOf(selectDate)),
        isSummaryFor(caller),
      ),
    )
    .orderBy(meetings.startsAt, meetings.id);
  const found = ofDay.filter((one) => slugOf(one.title) === slugOf(title));
  if (found.length === 0)
    throw forbidden({
      zh: '没有这份会议纪要，或组织者没有向您开放',
      en: 'There is no such summary, or its organiser has not shared it with you',
    });
  const list = found.map(async (one) => {
    const people = await db
      .select({ name: users.name })
      .from(attendees)
      .innerJoin(users, eq(users.id, attendees.userId))
      .where(and(eq(attendees.meetingId, one.id), ne(attendees.reply, 'declined')))
      .orderBy(users.id);
    return {
      ...(await headingOf(caller, one)),
      minutes: one.minutes,
      attendeeNames: people.map(({ name }) => name),
      items: await findItemsOf(caller, one.id),
    };
  });
  return { list: await Promise.all(list) };
}

export function share(
  caller: SignedIn,
  { id, sharing, readerIds }: z.output<typeof shareSummary.request>,
): Promise<void> {
  const { db, user, clock } = caller;
  return db.transaction(async (tx) => {
    const meeting = await lockRecord(tx, caller, id);
    if (meeting.organiserId !== user.id)
      throw forbidden({
        zh: '只有组织者可以分享纪要',
        en: 'Only the organiser can share the summary',
      });
    if (meeting.minutes === '' && sharing !== 'attendees')
      throw refused({ zh: '请先填写会议纪要', en: 'Write the minutes first' });
    if (meeting.isPrivate && sharing === 'everyone')
      throw badValue('sharing', {
        zh: '私密会议的纪要只能分享给指定的同事',
        en: "A private meeting's summary can be shared only with chosen colleagues",
      });
    const chosen = sharing === 'chosen' ? [...new Set(readerIds)] : [];
    const before = await tx.delete(readers).where(eq(readers.meetingId, id)).returning();
    const added = chosen.filter((one) => !before.some(({ userId }) => userId === one));
    await requirePresentStaff(tx, caller, 'readerIds', added);
    if (chosen.length > 0)
      await tx.insert(readers).values(chosen.map((userId) => ({ meetingId: id, userId })));
    await tx.update(meetings).set({ sharing }).where(eq(meetings.id, id));
    await tell(tx, caller, added, {
      key: `meeting-summary:${id}`,
      type: 'info',
      title: { zh: `会议纪要：${meeting.title}`, en: `Meeting summary: ${meeting.title}` },
      content: { zh: `${user.name}分享给您`, en: `${user.name} shared it with you` },
      link: summaryPath(clock.format(meeting.startsAt), meeting.title),
    });
  });
}
