import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { getRatings, rateMeeting } from '@/lib/contract/meeting-records';
import { ASPECTS, type Aspect } from '@/lib/contract/meeting-words';
import { isSeat, mayRate, requireAction } from './policy';
import { headingOf } from './record';
import { attendees, MEETING, meetings } from './tables';

export function rate(
  caller: SignedIn,
  { id, ...rating }: z.output<typeof rateMeeting.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockRow(tx, meetings, MEETING, { id });
    await requireAction(tx, caller, 'rate', id);
    await tx.update(attendees).set({ rating }).where(isSeat(id, caller.user.id));
  });
}

export async function readRatings(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof getRatings.reply>> {
  const meeting = await requireAction(caller.db, caller, 'ratings', id);
  const seats = await caller.db.select().from(attendees).where(eq(attendees.meetingId, id));
  const ratings = seats.flatMap(({ rating }) => rating ?? []);
  const mean = (...aspects: Aspect[]): number => {
    const stars = ratings.flatMap((rating) => aspects.map((aspect) => rating[aspect]));
    return Math.round((stars.reduce((sum, one) => sum + one, 0) * 10) / (stars.length || 1)) / 10;
  };
  return {
    ...(await headingOf(caller, meeting)),
    raters: ratings.length,
    couldRate: seats.filter((seat) => mayRate(meeting, seat)).length,
    means: {
      purpose: mean('purpose'),
      pace: mean('pace'),
      outcome: mean('outcome'),
      all: mean(...ASPECTS),
    },
    // Sorted by their text, so that the order says nothing of who wrote them.
    comments: ratings.flatMap(({ comment }) => comment || []).sort(),
  };
}
