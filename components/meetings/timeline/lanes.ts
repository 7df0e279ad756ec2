import { groupBy } from '@/lib/common/group-by';
import type { Read } from '@/lib/contract/call';
import type { room } from '@/lib/contract/meeting-rooms';
import type { booking } from '@/lib/contract/meetings';
import { minutesOf } from '../booking/slot';

export type Room = Read<typeof room>;
export type Booking = Read<typeof booking>;

/** Minutes from midnight. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Block extends Stretch {
  booking: Booking;
}

/** One room on one day. */
export interface Lane {
  room: Room;
  day: string;
  blocks: Block[];
}

export const STEP = 15;

function minuteOn(day: string, time: string): number {
  if (time.startsWith(day)) return minutesOf(time.slice(11));
  return time < day ? 0 : 1440;
}

/** Each room's days in turn. */
export function lanesOf(rooms: Room[], days: string[], bookings: Booking[]): Lane[] {
  const byRoom = groupBy(bookings, ({ roomId }) => roomId);
  return rooms.flatMap((one) =>
    days.map((day) => ({
      room: one,
      day,
      blocks: (byRoom.get(one.id) ?? [])
        .map((held) => ({
          booking: held,
          start: minuteOn(day, held.startTime),
          end: minuteOn(day, held.endTime),
        }))
        .filter(({ start, end }) => end > start),
    })),
  );
}

export const hoursOpen = ({ opensAt, closesAt }: Room): Stretch => ({
  start: minutesOf(opensAt),
  end: minutesOf(closesAt),
});

/** The whole hours that take in every room's day and every meeting. */
export function axisOf(lanes: Lane[]): Stretch {
  const all = lanes.flatMap((lane) => [
    hoursOpen(lane.room),
    ...lane.blocks.filter((block) => block.booking.part !== 'closure'),
  ]);
  return {
    start: Math.floor(Math.min(...all.map(({ start }) => start)) / 60) * 60,
    end: Math.ceil(Math.max(...all.map(({ end }) => end)) / 60) * 60,
  };
}

export function placeOn(axis: Stretch, { start, end }: Stretch): { left: string; width: string } {
  const share = (minute: number): number =>
    Math.min(Math.max((minute - axis.start) / (axis.end - axis.start), 0), 1) * 100;
  return { left: `${share(start)}%`, width: `${share(end) - share(start)}%` };
}

/** What is being booked, or where a meeting is being moved to. */
export interface Draft extends Stretch {
  lane: number;
  booking?: Booking;
}

export function shifted(draft: Draft, minutes: number, axis: Stretch): Draft {
  const by = Math.min(Math.max(minutes, axis.start - draft.start), axis.end - draft.end);
  return { ...draft, start: draft.start + by, end: draft.end + by };
}

export const stretched = (draft: Draft, minutes: number, axis: Stretch): Draft => ({
  ...draft,
  end: Math.min(Math.max(draft.end + minutes, draft.start + STEP), axis.end),
});

/** Up to an hour from this minute, or from when the room is next free. */
export function freeFrom(lane: Lane, minute: number): Stretch {
  const open = hoursOpen(lane.room);
  let start = Math.max(minute, open.start);
  for (const block of lane.blocks) if (block.start <= start && start < block.end) start = block.end;
  start = Math.min(start, open.end - STEP);
  const next = lane.blocks.find((block) => block.start > start)?.start ?? open.end;
  return { start, end: Math.min(start + 60, next, open.end) };
}

export function isTaken(lane: Lane, draft: Draft): boolean {
  return lane.blocks.some(
    ({ booking: held, start, end }) =>
      held.id !== draft.booking?.id && start < draft.end && draft.start < end,
  );
}
