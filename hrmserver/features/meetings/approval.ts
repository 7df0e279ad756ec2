import { and, eq } from 'drizzle-orm';
import {
  findKindId,
  labelled,
  requests,
  submit,
  type BuiltInKind,
} from '@/hrmserver/features/approvals/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { Hooks } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Text } from '@/lib/common/locale';
import { TIMELINE_PATH } from '@/lib/contract/meeting-words';
import { lockBookings } from './locks';
import type { Slot } from './plan';
import { setState } from './store';
import { meetings, type Meeting, type Room } from './tables';

export const roomKind: BuiltInKind = {
  key: 'room',
  name: { zh: '会议室预订', en: 'Room booking' },
  sort: 65,
  applyPath: TIMELINE_PATH,
  form: [
    { key: 'room', type: 'text', label: '会议室', labelEn: 'Room' },
    { key: 'time', type: 'text', label: '时间', labelEn: 'Time' },
    { key: 'title', type: 'text', label: '主题', labelEn: 'Title' },
    { key: 'count', type: 'number', label: '场数', labelEn: 'Meetings' },
    { key: 'days', type: 'paragraph', label: '日期', labelEn: 'Days' },
  ],
  flow: (role) => [{ key: 'rooms', type: 'approver', by: 'role', ids: role('hr') }],
};

export async function isReturned(db: Db, { state, requestId }: Meeting): Promise<boolean> {
  if (state !== 'pending' || !requestId) return false;
  return (
    (await db.$count(requests, and(eq(requests.id, requestId), eq(requests.status, 'returned')))) >
    0
  );
}

export interface Asking {
  room: Room;
  slots: Slot[];
  title: string;
  isPrivate: boolean;
  choices: Record<string, number[]>;
  returnedId?: number;
}

/** Runs `work` in one transaction, with a request for these slots if there are any. */
export async function withApproval(
  caller: SignedIn,
  { room, slots, title, isPrivate, choices, returnedId }: Asking,
  work: (tx: Tx, requestId?: number) => Promise<void>,
): Promise<void> {
  const { db, clock } = caller;
  const [first] = slots;
  if (!first) return db.transaction((tx) => work(tx));
  const { values, labels } = labelled({
    title: isPrivate ? { zh: '私密会议', en: 'A private meeting' } : { zh: title, en: title },
  });
  const request = {
    id: returnedId,
    kindId: await findKindId(db, roomKind.key),
    choices,
    labels,
    values: {
      ...values,
      room: room.name,
      time: `${clock.format(first.startsAt).slice(0, 16)}–${clock.format(first.endsAt).slice(11, 16)}`,
      count: String(slots.length),
      days: slots.length > 1 ? slots.map(({ day }) => day).join(' ') : undefined,
    },
  };
  await submit(caller, request, work);
}

const CAUSES: Record<string, Text> = {
  confirmed: { zh: '会议室已获批准', en: 'the room has been approved' },
  rejected: { zh: '会议室未获批准', en: 'the room was not approved' },
};

export const endRequest: Hooks['approvalEnded'][string] = async (
  tx,
  services,
  { requestId, status },
) => {
  await lockBookings(tx);
  const state = status === 'approved' ? 'confirmed' : status === 'rejected' ? status : 'cancelled';
  const isWaiting = and(eq(meetings.requestId, requestId), eq(meetings.state, 'pending'));
  // Nobody could check in until now.
  await tx.update(meetings).set({ placedAt: services.clock.now() }).where(isWaiting);
  const [first] = await tx.select().from(meetings).where(isWaiting).limit(1);
  // The organiser hears of it from the request.
  await setState(
    tx,
    services,
    isWaiting,
    { state },
    { actorId: first?.organiserId, cause: CAUSES[state] },
  );
};
