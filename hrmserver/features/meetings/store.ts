import { randomUUID } from 'node:crypto';
import { and, eq, inArray, not, sql, type SQL } from 'drizzle-orm';
import { cancelOpen } from '@/hrmserver/features/approvals/public';
import { amongIds, insertMany, reserveIds, updateMany } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only, violates } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { requirePresentStaff } from '@/hrmserver/platform/directory/present-staff';
import { tell } from '@/hrmserver/platform/messages/tell';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { groupBy } from '@/lib/common/group-by';
import type { StoredState } from '@/lib/contract/meeting-words';
import { changeSeries, type Occasion } from './invite';
import { isWithinOwn, type Slot } from './plan';
import { holdsRoom } from './policy';
import { attendees, meetings, NO_CLASH, series, type Meeting, type Series } from './tables';

// Everything here is called under `lockBookings`.

export type Details = Partial<Pick<Meeting, 'title' | 'agenda' | 'link' | 'isPrivate'>>;

function explainClash(error: unknown): never {
  if (!violates(error, NO_CLASH)) throw error;
  throw refused({ zh: '这个时间会议室已被预订', en: 'The room is already booked at that time' });
}

async function seat(
  tx: Tx,
  caller: SignedIn,
  held: Pick<Meeting, 'id' | 'organiserId'>[],
  userIds: number[],
): Promise<void> {
  await requirePresentStaff(tx, caller, 'attendeeIds', userIds);
  const seated = await tx
    .select()
    .from(attendees)
    .where(
      and(
        amongIds(
          attendees.meetingId,
          held.map(({ id }) => id),
        ),
        amongIds(attendees.userId, userIds),
      ),
    );
  const taken = new Set(seated.map(({ meetingId, userId }) => `${meetingId}:${userId}`));
  const rows = held.flatMap(({ id, organiserId }) =>
    [...new Set(userIds)]
      .filter((userId) => !taken.has(`${id}:${userId}`))
      .map((userId) => ({
        meetingId: id,
        userId,
        reply: userId === organiserId ? ('accepted' as const) : ('none' as const),
      })),
  );
  await insertMany(tx, attendees, rows);
}

export interface NewSeries {
  rule: Pick<Series, 'repeat' | 'firstDay' | 'lastDay' | 'ruleTime' | 'skipsDaysOff'>;
  slots: Slot[];
  details: Details & Pick<Meeting, 'title' | 'kind'> & Partial<Pick<Meeting, 'ownerPath'>>;
  attendeeIds: number[];
  requestId?: number;
}

export const ruleOfOne = (startTime: string): NewSeries['rule'] => ({
  repeat: 'none',
  firstDay: startTime.slice(0, 10),
  lastDay: startTime.slice(0, 10),
  ruleTime: startTime.slice(11),
  skipsDaysOff: false,
});

/** Resolves to the id of its first meeting. */
export async function addSeries(
  tx: Tx,
  caller: SignedIn,
  { rule, slots, details, attendeeIds, requestId }: NewSeries,
): Promise<number> {
  const { user, clock } = caller;
  const { id: seriesId } = only(
    await tx
      .insert(series)
      .values({ ...rule, uid: randomUUID() })
      .returning(),
  );
  const { title, kind, agenda = '', link = '', isPrivate = false, ownerPath = '' } = details;
  const ids = await reserveIds(tx, 'meetings', slots.length);
  const rows = slots.map(({ day, roomId, startsAt, endsAt }, at) => ({
    ...{ id: ids[at] ?? 0, seriesId, ruleDay: day, roomId, startsAt, endsAt },
    ...{ title, kind, agenda, link, isPrivate, ownerPath },
    state: requestId ? ('pending' as const) : ('confirmed' as const),
    requestId: requestId ?? null,
    organiserId: user.id,
    placedAt: clock.now(),
  }));
  await changeSeries(tx, caller, seriesId, { actorId: user.id }, async () => {
    await insertMany(tx, meetings, rows).catch(explainClash);
    await seat(tx, caller, rows, attendeeIds);
  });
  return only(ids);
}

/** A request none of whose meetings still waits has nothing left to approve. */
async function dropIdleRequests(
  tx: Tx,
  services: Services,
  were: Meeting[],
  actorId?: number,
): Promise<void> {
  const asked = were.flatMap(({ state, requestId }) => (state === 'pending' && requestId) || []);
  for (const id of new Set(asked)) {
    const waiting = await tx.$count(
      meetings,
      and(eq(meetings.requestId, id), eq(meetings.state, 'pending')),
    );
    if (waiting === 0) await cancelOpen(tx, services, id, { actorId });
  }
}

export interface Revision {
  /** The meeting that the change was made on. */
  meeting: Meeting;
  slots: Slot[];
  details: Details;
  /** As they are to be on that meeting. The others gain and lose the same people. */
  attendeeIds?: number[];
  /** The request that is to approve some of them. */
  request?: { id: number; meetingIds: (number | undefined)[] };
  /** The series' own hour has changed. */
  ruleTime?: string;
}

export async function reviseSeries(tx: Tx, caller: SignedIn, revision: Revision): Promise<void> {
  const { meeting, slots, details, attendeeIds, request, ruleTime } = revision;
  const pairs = slots.flatMap((slot) => (slot.meeting ? [{ slot, old: slot.meeting }] : []));
  const olds = pairs.map(({ old }) => old);
  const rows = pairs.map(({ slot, old }) => {
    const { roomId, startsAt, endsAt } = slot;
    const isPlacedAnew = roomId !== old.roomId || +startsAt !== +old.startsAt;
    const unasked = isWithinOwn(slot)
      ? { state: old.state, requestId: old.requestId }
      : { state: 'confirmed' as const, requestId: null };
    return {
      ...{ id: old.id, roomId, startsAt, endsAt, ...details },
      ...(request?.meetingIds.includes(old.id)
        ? { state: 'pending' as const, requestId: request.id }
        : unasked),
      placedAt: isPlacedAnew ? caller.clock.now() : old.placedAt,
      version: old.version + 1,
    };
  });
  const retimed = pairs
    .filter(({ slot, old }) => +slot.startsAt !== +old.startsAt)
    .map(({ old }) => old.id);

  await changeSeries(tx, caller, meeting.seriesId, { actorId: caller.user.id }, async () => {
    // In one statement, at whose end the constraint is checked: a series may move onto its own days.
    await updateMany(tx, meetings, 'id', rows).catch(explainClash);
    if (ruleTime) await tx.update(series).set({ ruleTime }).where(eq(series.id, meeting.seriesId));
    await tx
      .update(attendees)
      .set({ reply: 'none', checkedInAt: null })
      .where(
        and(amongIds(attendees.meetingId, retimed), not(eq(attendees.userId, meeting.organiserId))),
      );
    if (!attendeeIds) return;
    const seated = (
      await tx.select().from(attendees).where(eq(attendees.meetingId, meeting.id))
    ).map(({ userId }) => userId);
    const dropped = seated.filter((id) => !attendeeIds.includes(id));
    await tx.delete(attendees).where(
      and(
        amongIds(
          attendees.meetingId,
          olds.map(({ id }) => id),
        ),
        inArray(attendees.userId, dropped),
      ),
    );
    await seat(
      tx,
      caller,
      olds,
      attendeeIds.filter((id) => !seated.includes(id)),
    );
  });
  await dropIdleRequests(tx, caller, olds, caller.user.id);
}

/** Sets the state of those of these meetings that hold a room. Resolves to them as they were. */
export async function setState(
  tx: Tx,
  services: Services,
  where: SQL | undefined,
  change: { state: StoredState; note?: string },
  occasion: Occasion,
): Promise<Meeting[]> {
  const were = await tx.select().from(meetings).where(and(where, holdsRoom));
  for (const [seriesId, group] of groupBy(were, (one) => one.seriesId)) {
    await changeSeries(tx, services, seriesId, occasion, () =>
      tx
        .update(meetings)
        .set({ ...change, version: sql`${meetings.version} + 1` })
        .where(
          amongIds(
            meetings.id,
            group.map(({ id }) => id),
          ),
        ),
    );
  }
  return were;
}

export async function callOff(
  tx: Tx,
  services: Services,
  where: SQL | undefined,
  note: string,
  occasion: Occasion,
): Promise<void> {
  const were = await setState(tx, services, where, { state: 'cancelled', note }, occasion);
  await dropIdleRequests(tx, services, were, occasion.actorId);
  const { cause } = occasion;
  // Whoever arranged an interview may not sit on its panel.
  for (const { id, organiserId, ownerPath } of were.filter(({ kind }) => kind === 'interview')) {
    const title = { zh: '面试的会议室已取消，请重新安排', en: 'An interview has lost its room' };
    if (cause)
      await tell(tx, services, [organiserId], {
        key: `meeting-lost:${id}`,
        type: 'info',
        title,
        content: cause,
        link: ownerPath,
      });
  }
}
