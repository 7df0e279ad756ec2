import { and, eq, gt } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { locationOf } from './invite';
import { lockBookings } from './locks';
import {
  isWithinOwn,
  needsApproval,
  planBooking,
  planChange,
  requireSlots,
  type Wanted,
} from './plan';
import { holdsRoom } from './policy';
import { addSeries, callOff, reviseSeries, ruleOfOne } from './store';
import { meetings, rooms, type Meeting } from './tables';

/** It names no candidate, whose data may have to be erased. */
const TITLE = '面试 Interview';

export async function findHeld(
  db: Db,
  id: number | null,
): Promise<(Meeting & { location: string }) | undefined> {
  if (!id) return undefined;
  const [found] = await db
    .select()
    .from(meetings)
    .innerJoin(rooms, eq(rooms.id, meetings.roomId))
    .where(and(eq(meetings.id, id), holdsRoom));
  return found && { ...found.meetings, location: locationOf(found.meeting_rooms) };
}

export async function releaseRoom(tx: Tx, services: Services, id: number | null): Promise<void> {
  if (!id) return;
  await lockBookings(tx);
  await callOff(
    tx,
    services,
    and(eq(meetings.id, id), gt(meetings.endsAt, services.clock.now())),
    '',
    {},
  );
}

/** Books or moves an interview's room, and puts it in the panel's calendars. */
export async function holdRoom(
  tx: Tx,
  caller: SignedIn,
  wanted: Wanted & { heldId: number | null; panelIds: number[]; ownerPath: string },
): Promise<{ id: number; location: string }> {
  await lockBookings(tx);
  const { clock } = caller;
  const { panelIds: attendeeIds, ownerPath } = wanted;
  const held = await findHeld(tx, wanted.heldId);
  const meeting = held && held.endsAt > clock.now() ? held : undefined;
  const plan = meeting
    ? await planChange(tx, caller, meeting, { ...wanted, scope: 'one' })
    : await planBooking(tx, caller, { ...wanted, repeat: 'none', skipsDaysOff: false });
  const [slots, location] = [requireSlots(plan, false), locationOf(plan.room)];
  if (needsApproval(caller, plan.room) && !slots.every(isWithinOwn))
    throw badValue('roomId', {
      zh: `${plan.room.name}须经审批，不能直接用于面试`,
      en: `${plan.room.name} needs approval, so an interview can't book it`,
    });
  if (meeting) {
    await reviseSeries(tx, caller, { meeting, slots, details: {}, attendeeIds });
    return { id: meeting.id, location };
  }
  const details = { kind: 'interview', title: TITLE, isPrivate: true, ownerPath } as const;
  return {
    location,
    id: await addSeries(tx, caller, {
      rule: ruleOfOne(wanted.startTime),
      slots,
      details,
      attendeeIds,
    }),
  };
}
