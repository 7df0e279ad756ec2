import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { requests } from '@/hrmserver/features/approvals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { meetings } from './tables';

/**
 * Bookings change one at a time, so that a clash is refused by name rather than by the constraint.
 * An approval holds its request's row when it comes here, so the requests of the meetings that may
 * be `touched` are taken first.
 */
export async function lockBookings(tx: Tx, touched?: SQL): Promise<void> {
  await excludeHandOver(tx);
  if (touched) {
    const asked = tx
      .select({ id: meetings.requestId })
      .from(meetings)
      .where(and(touched, eq(meetings.state, 'pending')));
    await tx
      .select({ id: requests.id })
      .from(requests)
      .where(inArray(requests.id, asked))
      .orderBy(requests.id)
      .for('update');
  }
  await oneAtATime(tx, 'meeting-bookings');
}

export const inSeriesOf = (tx: Tx, id: number): SQL =>
  inArray(
    meetings.seriesId,
    tx.select({ id: meetings.seriesId }).from(meetings).where(eq(meetings.id, id)),
  );
