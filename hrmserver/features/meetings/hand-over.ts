import { and, eq, gt, inArray, isNull, ne, type SQL } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { groupBy } from '@/lib/common/group-by';
import { changeSeries } from './invite';
import { announce } from './live';
import { holdsRoom, isAttendedBy } from './policy';
import { callOff } from './store';
import { actionItems, attendees, meetings } from './tables';

const HAS_LEFT = { zh: '原组织者已离职', en: 'its organiser has left' };

/** An item would show its meeting, so those of private ones stay. */
const isToPassOn = (db: Db, leaverId: number): SQL | undefined =>
  and(
    eq(actionItems.ownerId, leaverId),
    isNull(actionItems.doneAt),
    inArray(
      actionItems.meetingId,
      db.select({ id: meetings.id }).from(meetings).where(eq(meetings.isPrivate, false)),
    ),
  );

/** It needs no lock of its own: nothing that takes `lockBookings` runs beside a hand-over. */
export const meetingsHandOver: HandOver = {
  async describe(db, leaverId, { clock }) {
    const ahead = await db.$count(
      meetings,
      and(
        eq(meetings.organiserId, leaverId),
        eq(meetings.kind, 'meeting'),
        holdsRoom,
        gt(meetings.startsAt, clock.now()),
      ),
    );
    const open = await db.$count(actionItems, isToPassOn(db, leaverId));
    return [
      ahead > 0 && {
        zh: `${ahead} 场尚未举行的会议将转给交接人；私密会议或没有交接人的将取消`,
        en: `Meetings still ahead pass to the successor, or are cancelled if private or there is none: ${ahead}`,
      },
      open > 0 && {
        zh: `${open} 个未完成的行动项将转给交接人`,
        en: `Open action items pass to the successor: ${open}`,
      },
    ].filter((line) => line !== false);
  },

  async run(tx, services, { leaverId, successorId }) {
    const isAhead = and(holdsRoom, gt(meetings.startsAt, services.clock.now()));
    const isTheirs = and(isAhead, eq(meetings.organiserId, leaverId), eq(meetings.kind, 'meeting'));
    if (successorId) {
      const passed = await tx
        .select()
        .from(meetings)
        .where(and(isTheirs, eq(meetings.isPrivate, false), ne(meetings.state, 'pending')));
      for (const [seriesId, group] of groupBy(passed, (one) => one.seriesId)) {
        const ids = group.map(({ id }) => id);
        await changeSeries(tx, services, seriesId, { cause: HAS_LEFT }, async () => {
          await tx
            .update(meetings)
            .set({ organiserId: successorId })
            .where(amongIds(meetings.id, ids));
          await tx
            .insert(attendees)
            .values(
              ids.map((meetingId) => ({
                meetingId,
                userId: successorId,
                reply: 'accepted' as const,
              })),
            )
            .onConflictDoUpdate({
              target: [attendees.meetingId, attendees.userId],
              set: { reply: 'accepted' },
            });
        });
      }
      await tx.update(actionItems).set({ ownerId: successorId }).where(isToPassOn(tx, leaverId));
    }
    await callOff(tx, services, isTheirs, '', { cause: HAS_LEFT });

    const invited = await tx
      .select({ id: meetings.id })
      .from(meetings)
      .where(and(isAhead, isAttendedBy(tx, leaverId)));
    const ids = invited.map(({ id }) => id);
    await tx
      .delete(attendees)
      .where(and(eq(attendees.userId, leaverId), amongIds(attendees.meetingId, ids)));
    await announce(tx, ids);
  },
};
