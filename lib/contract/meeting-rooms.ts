import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import {
  day,
  dayOrTime,
  id,
  integer,
  line,
  pageOf,
  paging,
  requiredLine,
  rule,
  sortNumber,
  time,
  version,
} from './fields';
import { EQUIPMENT, LIST_ROOMS, MANAGE_ROOMS } from './meeting-words';

/** `yyyy-MM-dd HH:mm:ss`, of which the seconds may be left out. */
export const moment = z
  .string()
  .min(1)
  .transform((text) => (text.length === 16 ? `${text}:00` : text))
  .pipe(
    dayOrTime.refine(
      (text) => text.length > 10 && text >= '1900' && text < '2200',
      rule({ zh: '应为 yyyy-MM-dd HH:mm:ss 格式', en: 'Must be a time, as yyyy-MM-dd HH:mm:ss' }),
    ),
  );

const hour = z
  .string()
  .refine(
    (text) => /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/.test(text),
    rule({ zh: '应为 00:00 至 24:00 之间的时间', en: 'Must be a time from 00:00 to 24:00' }),
  );

const equipment = z.array(z.enum(EQUIPMENT)).max(EQUIPMENT.length);

export const roomForm = z.object({
  name: requiredLine(40),
  place: line(100).default(''),
  seats: integer(1, 5000),
  equipment: equipment.default([]),
  opensAt: hour.default('08:00'),
  closesAt: hour.default('22:00'),
  needsApproval: z.boolean().default(false),
  daysAhead: integer(1, 1100).default(366),
  /** 0 is no limit. */
  longestMinutes: integer(0, 1440).default(0),
  /** The room is freed if nobody has checked in by then. 0 is never. */
  releaseMinutes: integer(0, 240).default(0),
  sort: sortNumber,
});

export const room = z.object({
  id,
  name: z.string(),
  place: z.string(),
  seats: z.number(),
  equipment,
  opensAt: z.string(),
  closesAt: z.string(),
  needsApproval: z.boolean(),
  daysAhead: z.number(),
  longestMinutes: z.number(),
  releaseMinutes: z.number(),
  isOpen: z.boolean(),
  sort: z.number(),
  version,
});

export const listRooms = call('GET /meetingRoom/list', {
  summary: 'The rooms that can be booked',
  access: signedIn,
  live: true,
  /** `kindId` is the kind of request that approves a booking. */
  reply: z.object({ list: z.array(room), kindId: id }),
  bundledOnly: true,
});

export const findFreeRooms = call('POST /meetingRoom/free', {
  summary: 'The rooms that are free and fit, smallest first',
  access: signedIn,
  request: z.object({
    startTime: moment,
    endTime: moment,
    seats: integer(1, 5000).default(1),
    equipment: equipment.default([]),
  }),
  reply: z.object({ list: z.array(room) }),
  bundledOnly: true,
});

const manages = { access: permission(MANAGE_ROOMS), bundledOnly: true } as const;

export const pageRooms = call('GET /meetingRoom/page', {
  summary: 'Every room, closed ones too',
  access: permission(LIST_ROOMS),
  request: z.object({ keyword: line(100).optional(), ...paging }),
  reply: pageOf(room),
  bundledOnly: true,
});

export const createRoom = call('POST /meetingRoom/create', {
  ...manages,
  summary: 'Add a room',
  request: roomForm,
  reply: z.object({ id }),
});

export const updateRoom = call('PUT /meetingRoom/update', {
  ...manages,
  summary: 'Change a room. Bookings that have been made stand',
  request: roomForm.extend({ id, version }),
  reply: nothing,
});

export const deleteRoom = call('POST /meetingRoom/delete/{id}', {
  ...manages,
  summary: 'Delete a room that has never been booked',
  request: z.object({ id }),
  reply: nothing,
});

/** Without `firstDay` and `lastDay`, from now until it is reopened. */
const closure = z.object({ id, firstDay: day.optional(), lastDay: day.optional() });

export const previewClosure = call('GET /meetingRoom/affected', {
  ...manages,
  summary: 'The bookings that closing a room would cancel',
  request: closure,
  reply: z.object({
    /** The first 50. A private meeting has no title. */
    list: z.array(z.object({ startTime: time, title: z.string(), organiserName: z.string() })),
    total: z.number(),
  }),
});

export const closeRoom = call('POST /meetingRoom/close', {
  ...manages,
  summary: 'Close a room, cancel its bookings and tell their people',
  request: closure.extend({ reason: requiredLine(100) }),
  reply: nothing,
});

export const reopenRoom = call('POST /meetingRoom/reopen', {
  ...manages,
  summary: 'Let a closed room be booked again',
  request: z.object({ id }),
  reply: nothing,
});

export const getRoomUse = call('GET /meetingRoom/use', {
  summary: 'How rooms were booked in a month',
  access: permission(LIST_ROOMS),
  request: z.object({ month: z.string().regex(/^2[01]\d\d-(0[1-9]|1[0-2])$/) }),
  reply: z.object({
    rooms: z.array(
      z.object({
        id,
        name: z.string(),
        seats: z.number(),
        meetings: z.number(),
        hours: z.number(),
        /** Of its opening hours on the month's workdays. */
        percent: z.number(),
        meanPeople: z.number(),
        released: z.number(),
      }),
    ),
    /** Meetings under way in each hour of the day, from 0 to 23. */
    byHour: z.array(z.number()),
  }),
  bundledOnly: true,
});
