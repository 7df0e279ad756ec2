import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { stale } from '@/hrmserver/platform/refusal';
import type { checkBooking, createMeeting, updateMeeting } from '@/lib/contract/meetings';
import { isReturned, withApproval } from './approval';
import { inSeriesOf, lockBookings } from './locks';
import {
  findEngagements,
  isWithinOwn,
  needsApproval,
  planBooking,
  planChange,
  requireSlots,
  type Plan,
  type Slot,
} from './plan';
import { requireAction } from './policy';
import { dayOfSpan } from './rules/series';
import { addSeries, reviseSeries, ruleOfOne, type Details } from './store';
import { meetings, type Meeting } from './tables';

const CHANGES_AN_HOUR = 600;

/** Each can mail many people. */
const countChange = (caller: SignedIn): Promise<unknown> =>
  countTry(caller, { key: `meeting:${caller.user.id}`, tries: CHANGES_AN_HOUR, minutes: 60 });

/** The slots that an approver must see. A returned request is sent again by any change. */
async function findAsked(
  db: Db,
  caller: SignedIn,
  { room, slots }: Plan,
  meeting?: Meeting,
): Promise<{ slots: Slot[]; returnedId?: number }> {
  const returnedId = (meeting && (await isReturned(db, meeting)) && meeting.requestId) || undefined;
  const isNew = (slot: Slot): boolean =>
    slot.roomId === room.id && needsApproval(caller, room) && !isWithinOwn(slot);
  const isAgain = (slot: Slot): boolean =>
    isWithinOwn(slot) && slot.meeting?.requestId === returnedId;
  const asked = slots.filter((slot) => isNew(slot) || isAgain(slot));
  if (!returnedId) return { slots: asked };
  // Its approval confirms all of its meetings, so for only some of them a new request is made.
  const waiting = await db.$count(
    meetings,
    and(eq(meetings.requestId, returnedId), eq(meetings.state, 'pending')),
  );
  const isWhole = slots.filter((slot) => slot.meeting?.requestId === returnedId).length === waiting;
  return { slots: asked, returnedId: isWhole ? returnedId : undefined };
}

/** What was put to an approver is what is stored. */
function requireSame(asked: Slot[], again: Slot[]): void {
  const daysOf = (slots: Slot[]): string => slots.map(({ day }) => day).join();
  if (daysOf(asked) !== daysOf(again)) throw stale();
}

export async function book(
  caller: SignedIn,
  input: z.output<typeof createMeeting.request>,
): Promise<number> {
  const { db, user } = caller;
  const { title, agenda, link, isPrivate = false, repeat, choices } = input;
  await countChange(caller);
  const plan = await planBooking(db, caller, input);
  requireSlots(plan, input.skipsClashes);
  const asked = await findAsked(db, caller, plan);
  const rule = {
    ...ruleOfOne(input.startTime),
    ...(repeat !== 'none' && {
      repeat,
      lastDay: input.until,
      skipsDaysOff: repeat === 'workdays' || input.skipsDaysOff,
    }),
  };
  let id = 0;
  await withApproval(
    caller,
    { ...asked, room: plan.room, title, isPrivate, choices },
    async (tx, requestId) => {
      await lockBookings(tx);
      const locked = await planBooking(tx, caller, input);
      const slots = requireSlots(locked, input.skipsClashes);
      requireSame(asked.slots, (await findAsked(tx, caller, locked)).slots);
      id = await addSeries(tx, caller, {
        rule: { ...rule, lastDay: rule.lastDay ?? dayOfSpan(input) },
        slots,
        details: { kind: 'meeting', title, agenda, link, isPrivate },
        attendeeIds: [user.id, ...(input.attendeeIds ?? [])],
        requestId,
      });
    },
  );
  return id;
}

export async function change(
  caller: SignedIn,
  input: z.output<typeof updateMeeting.request>,
): Promise<void> {
  const { db, user, clock } = caller;
  const { id, title, agenda, link, isPrivate, attendeeIds, choices } = input;
  const first = await requireAction(db, caller, 'edit', id);
  if ((input.version ?? first.version) !== first.version) throw stale();
  await countChange(caller);
  const plan = await planChange(db, caller, first, input);
  requireSlots(plan, input.skipsClashes);
  const asked = await findAsked(db, caller, plan, first);
  const asking = {
    ...asked,
    room: plan.room,
    title,
    isPrivate: isPrivate ?? first.isPrivate,
    choices,
  };

  await withApproval(caller, asking, async (tx, requestId) => {
    await lockBookings(tx, inSeriesOf(tx, id));
    const meeting = await requireAction(tx, caller, 'edit', id);
    if (meeting.version !== first.version) throw stale();
    const locked = await planChange(tx, caller, meeting, input);
    const slots = requireSlots(locked, input.skipsClashes);
    requireSame(asked.slots, (await findAsked(tx, caller, locked, meeting)).slots);
    const given = Object.entries({ title, agenda, link, isPrivate });
    const details: Details = Object.fromEntries(
      given.filter(
        ([name, value]) => value !== undefined && value !== meeting[name as keyof Details],
      ),
    );
    const hour = input.startTime.slice(11);
    const hasNewHour = input.scope !== 'one' && hour !== clock.format(meeting.startsAt).slice(11);
    await reviseSeries(tx, caller, {
      meeting,
      slots,
      details,
      attendeeIds: attendeeIds && [user.id, ...attendeeIds],
      request: requestId
        ? { id: requestId, meetingIds: asked.slots.map((slot) => slot.meeting?.id) }
        : undefined,
      ruleTime: hasNewHour ? hour : undefined,
    });
  });
}

export async function check(
  caller: SignedIn,
  input: z.output<typeof checkBooking.request>,
): Promise<z.output<typeof checkBooking.reply>> {
  const { db, user, locale } = caller;
  const meeting = input.id ? await requireAction(db, caller, 'edit', input.id) : undefined;
  const plan = meeting
    ? await planChange(db, caller, meeting, input)
    : await planBooking(db, caller, input);
  const engaged = await findEngagements(db, [user.id, ...(input.attendeeIds ?? [])], plan.slots);
  return {
    ...plan,
    count: plan.slots.length,
    clashes: plan.clashes.map(({ day, cause }) => ({ day, cause: cause[locale] })),
    busy: [...new Set(engaged.map(({ userName }) => userName))],
    needsApproval: (await findAsked(db, caller, plan, meeting)).slots.length > 0,
  };
}
