import { and, arrayContains, eq, gt, gte, notExists, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId } from '@/hrmserver/features/approvals/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { contains, only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { publish } from '@/hrmserver/platform/events';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import {
  closeRoom,
  createRoom,
  deleteRoom,
  findFreeRooms,
  listRooms,
  pageRooms,
  previewClosure,
  reopenRoom,
  updateRoom,
  type roomForm,
} from '@/lib/contract/meeting-rooms';
import { MEETING_LIMITS } from '@/lib/contract/meeting-words';
import { roomKind } from './approval';
import { roomsChanged } from './live';
import { lockBookings } from './locks';
import { isOverlapping } from './plan';
import { holdsRoom } from './policy';
import { roomFault, spanFault } from './rules/room-policy';
import { addSeries, callOff, ruleOfOne } from './store';
import { meetings, ROOM, rooms, UNIQUE_ROOM_NAME, type Room } from './tables';

export const roomActions = editActions(
  'room',
  { zh: '会议室', en: 'a room' },
  {
    name: { zh: '名称', en: 'Name' },
    seats: { zh: '座位', en: 'Seats' },
    opensAt: { zh: '开放时间', en: 'Opens' },
    closesAt: { zh: '关闭时间', en: 'Closes' },
    needsApproval: { zh: '须审批', en: 'Needs approval' },
    isOpen: { zh: '可预订', en: 'Can be booked' },
    closure: { zh: '暂停使用', en: 'Closed' },
  },
);

const explainTaken = whenTaken(UNIQUE_ROOM_NAME, 'name');

function checkHours({ opensAt, closesAt }: z.output<typeof roomForm>): void {
  if (closesAt <= opensAt)
    throw badValue('closesAt', { zh: '应晚于开放时间', en: 'Must be after it opens' });
}

async function storeRoom(
  tx: Tx,
  caller: SignedIn,
  old: Room,
  changes: Partial<Room>,
): Promise<void> {
  const after = { ...old, ...changes, version: old.version + 1 };
  await tx.update(rooms).set(after).where(eq(rooms.id, old.id)).catch(explainTaken);
  await audit(tx, caller, roomActions.change, {
    target: after.name,
    before: asText(old),
    after: asText(after),
  });
  await publish(tx, roomsChanged, [old.id]);
}

type Closure = z.output<typeof previewClosure.request>;

/** Nothing for a room that is closed until further notice. */
function periodOf(
  { clock }: SignedIn,
  { firstDay, lastDay }: Closure,
): { startsAt: Date; endsAt: Date } | undefined {
  if (!firstDay && !lastDay) return undefined;
  if (!firstDay || firstDay < clock.today())
    throw badValue('firstDay', { zh: '应为今天或以后的日期', en: 'Must be today or later' });
  if (!lastDay || lastDay < firstDay)
    throw badValue('lastDay', { zh: '不能早于开始日期', en: "Can't be before the first day" });
  return {
    startsAt: new Date(Math.max(+clock.startOf(firstDay), +clock.now())),
    endsAt: clock.endOf(lastDay),
  };
}

/** A meeting that is under way may finish. */
function isAffected(caller: SignedIn, closure: Closure): SQL | undefined {
  const period = periodOf(caller, closure);
  return and(
    eq(meetings.roomId, closure.id),
    holdsRoom,
    gt(meetings.startsAt, caller.clock.now()),
    period && isOverlapping(period.startsAt, period.endsAt),
  );
}

async function close(
  tx: Tx,
  caller: SignedIn,
  { reason, ...closure }: z.output<typeof closeRoom.request>,
): Promise<void> {
  const where = isAffected(caller, closure);
  await lockBookings(tx, where);
  const room = await lockRow(tx, rooms, ROOM, closure);
  const period = periodOf(caller, closure);
  const inPeriod = and(
    eq(meetings.roomId, room.id),
    holdsRoom,
    period && isOverlapping(period.startsAt, period.endsAt),
  );
  if (period && (await tx.$count(meetings, and(inPeriod, eq(meetings.kind, 'closure')))) > 0)
    throw refused({
      zh: '其中有些日期已经暂停使用',
      en: 'It is already closed on some of those days',
    });
  const cause = { zh: `${room.name}暂停使用：${reason}`, en: `${room.name} is closed: ${reason}` };
  await callOff(tx, caller, where, reason, { cause });
  if (!period) return storeRoom(tx, caller, room, { isOpen: false });

  const [running] = await tx.select().from(meetings).where(inPeriod);
  const startsAt = running?.endsAt ?? period.startsAt;
  const rule = ruleOfOne(caller.clock.format(startsAt));
  if (startsAt < period.endsAt)
    await addSeries(tx, caller, {
      rule,
      slots: [{ ...period, startsAt, roomId: room.id, day: rule.firstDay }],
      details: { kind: 'closure', title: reason },
      attendeeIds: [],
    });
  await audit(tx, caller, roomActions.change, {
    target: room.name,
    after: { closure: `${closure.firstDay} – ${closure.lastDay}` },
  });
}

export const roomRoutes = [
  handle(listRooms, async ({ db }) => ({
    list: await db.select().from(rooms).where(eq(rooms.isOpen, true)).orderBy(rooms.sort, rooms.id),
    kindId: await findKindId(db, roomKind.key),
  })),

  handle(findFreeRooms, async ({ db, clock, input }) => {
    const fault = spanFault(input);
    if (fault) throw badValue(fault.field, fault.text);
    const taken = db
      .select()
      .from(meetings)
      .where(
        and(
          eq(meetings.roomId, rooms.id),
          holdsRoom,
          isOverlapping(clock.startOf(input.startTime), clock.startOf(input.endTime)),
        ),
      );
    const isEquipped =
      input.equipment.length > 0 ? arrayContains(rooms.equipment, input.equipment) : undefined;
    const free = await db
      .select()
      .from(rooms)
      .where(and(gte(rooms.seats, input.seats), isEquipped, notExists(taken)))
      .orderBy(rooms.seats, rooms.sort, rooms.id);
    return { list: free.filter((room) => !roomFault(room, input, clock.today())) };
  }),

  handle(pageRooms, ({ db, input }) => {
    const where = contains(input.keyword, rooms.name, rooms.place);
    return readPage(
      db.select().from(rooms).where(where).orderBy(rooms.sort, rooms.id),
      db.$count(rooms, where),
      input,
    );
  }),

  handle(createRoom, (caller) =>
    caller.db.transaction(async (tx) => {
      checkHours(caller.input);
      await lockBookings(tx);
      if ((await tx.$count(rooms)) >= MEETING_LIMITS.rooms)
        throw refused({
          zh: `最多 ${MEETING_LIMITS.rooms} 间会议室`,
          en: `There can be ${MEETING_LIMITS.rooms} rooms at most`,
        });
      const room = only(
        await tx.insert(rooms).values(caller.input).returning().catch(explainTaken),
      );
      await audit(tx, caller, roomActions.add, { target: room.name, after: asText(room) });
      await publish(tx, roomsChanged, [room.id]);
      return room;
    }),
  ),

  handle(updateRoom, (caller) =>
    caller.db.transaction(async (tx) => {
      checkHours(caller.input);
      await storeRoom(tx, caller, await lockRow(tx, rooms, ROOM, caller.input), caller.input);
    }),
  ),

  handle(deleteRoom, (caller) =>
    caller.db.transaction(async (tx) => {
      await lockBookings(tx);
      const room = await lockRow(tx, rooms, ROOM, caller.input);
      if ((await tx.$count(meetings, eq(meetings.roomId, room.id))) > 0)
        throw refused({
          zh: '这间会议室有过预订，不能删除；可以停用',
          en: "A room that has been booked can't be deleted; close it instead",
        });
      await tx.delete(rooms).where(eq(rooms.id, room.id));
      await audit(tx, caller, roomActions.remove, { target: room.name, before: asText(room) });
      await publish(tx, roomsChanged, [room.id]);
    }),
  ),

  handle(previewClosure, async (caller) => {
    const { db, clock } = caller;
    const where = isAffected(caller, caller.input);
    const found = await db
      .select({ one: meetings, organiserName: users.name })
      .from(meetings)
      .innerJoin(users, eq(users.id, meetings.organiserId))
      .where(where)
      .orderBy(meetings.startsAt)
      .limit(50);
    return {
      total: await db.$count(meetings, where),
      list: found.map(({ one, organiserName }) => ({
        startTime: clock.format(one.startsAt),
        ...(one.isPrivate ? { title: '', organiserName: '' } : { title: one.title, organiserName }),
      })),
    };
  }),

  handle(closeRoom, (caller) => caller.db.transaction((tx) => close(tx, caller, caller.input))),

  handle(reopenRoom, (caller) =>
    caller.db.transaction(async (tx) =>
      storeRoom(tx, caller, await lockRow(tx, rooms, ROOM, caller.input), { isOpen: true }),
    ),
  ),
];
