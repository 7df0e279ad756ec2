import * as z from 'zod';
import { submission } from './approvals';
import { call, nothing, policy, signedIn } from './call';
import {
  day,
  id,
  integer,
  line,
  pageOf,
  paging,
  person,
  requiredLine,
  time,
  version,
  webAddress,
} from './fields';
import { moment } from './meeting-rooms';
import {
  BOOKING_KINDS,
  MEETING_LIMITS,
  MEETING_STATES,
  REPEATS,
  REPLIES,
  SCOPES,
} from './meeting-words';

const text = z.string();
const scope = z.enum(SCOPES).default('one');

export const MEETING_ACTIONS = [
  'edit',
  'cancel',
  'end',
  'reply',
  'checkIn',
  'record',
  'rate',
  'ratings',
] as const;

/** To those outside it, a private meeting has no title and no people. */
export const meetingRow = z.object({
  id,
  kind: z.enum(BOOKING_KINDS),
  state: z.enum(MEETING_STATES),
  title: text,
  roomId: id,
  roomName: text,
  startTime: time,
  endTime: time,
  organiserName: text,
  isPrivate: z.boolean(),
  repeat: z.enum(REPEATS),
  /** The reader's own. */
  reply: z.enum(REPLIES).nullable(),
  actions: z.array(z.enum(MEETING_ACTIONS)),
});

export const meeting = meetingRow.extend({
  version,
  place: text,
  agenda: text,
  link: text,
  /** Why it was cancelled. */
  note: text,
  /** The last day of its series. */
  until: day,
  attendees: z.array(
    person.extend({ isOrganiser: z.boolean(), reply: z.enum(REPLIES), isCheckedIn: z.boolean() }),
  ),
  /** For a reader who may open its request. */
  requestId: id.optional(),
  isReturned: z.boolean(),
  /** The page that an interview is changed from. */
  ownerPath: text,
  /** For a reader who has a right to its summary, once there are minutes. */
  summaryPath: text,
});

const details = {
  roomId: id,
  title: requiredLine(100),
  startTime: moment,
  endTime: moment,
  attendeeIds: z.array(id).max(MEETING_LIMITS.attendees).optional(),
  agenda: line(5000).optional(),
  /** Of a video call. */
  link: webAddress.optional(),
  isPrivate: z.boolean().optional(),
  /** For a series: leave out, or leave as they are, the meetings that can't have their room. */
  skipsClashes: z.boolean().default(false),
  choices: submission.shape.choices,
};

const series = {
  repeat: z.enum(REPEATS).default('none'),
  until: day.optional(),
  skipsDaysOff: z.boolean().default(true),
};

export const createMeeting = call('POST /meetingOrder/create', {
  summary: 'Book a room, once or for a series, and invite people. Gives the first meeting',
  access: signedIn,
  request: z.object({ ...details, ...series }),
  reply: meeting,
  bundledOnly: true,
});

const organises = policy('Its organiser');

export const updateMeeting = call('PUT /meetingOrder/update', {
  summary: 'Change a meeting, or more of its series. Optional fields that are left out stay',
  access: organises,
  request: z.object({ ...details, id, version: version.optional(), scope }),
  reply: meeting,
  clearsBlanks: true,
  bundledOnly: true,
});

export const checkBooking = call('POST /meetingOrder/check', {
  summary: 'What a booking or a change would run into',
  access: signedIn,
  request: z
    .object({ ...details, ...series, id: id.optional(), scope })
    .omit({ title: true, agenda: true, link: true, isPrivate: true, choices: true }),
  reply: z.object({
    /** Of the meetings that can be booked. */
    count: z.number(),
    clashes: z.array(z.object({ day, cause: text })),
    daysOff: z.array(day),
    /** A year whose days off are not known yet. Its weekends are taken for them. */
    unknownYear: z.number().optional(),
    /** The names of attendees who have another meeting at one of those times. */
    busy: z.array(text),
    needsApproval: z.boolean(),
  }),
  bundledOnly: true,
});

export const getMeeting = call('GET /meetingOrder/get', {
  summary: 'One meeting, by its id or that of its request',
  access: signedIn,
  live: true,
  request: z.object({ id: id.optional(), requestId: id.optional() }),
  reply: meeting,
  bundledOnly: true,
});

export const booking = z.object({
  id,
  roomId: id,
  startTime: time,
  endTime: time,
  /** Both are empty for someone else's private meeting. */
  title: text,
  organiserName: text,
  /** What it is to the reader. Only `own` ones can be moved. */
  part: z.enum(['own', 'invited', 'other', 'closure']),
  isPending: z.boolean(),
  version,
});

export const getTimeline = call('GET /meetingOrder/timeline', {
  summary: "Every room's bookings on some days",
  access: signedIn,
  live: true,
  request: z.object({ day, days: integer(1, 7).default(1) }),
  reply: z.object({ list: z.array(booking), workdays: z.array(day) }),
  bundledOnly: true,
});

export const listMyMeetings = call('GET /meetingOrder/mine', {
  summary: 'The meetings that the caller organises or is invited to',
  access: signedIn,
  live: true,
  request: z.object({
    view: z.enum(['ahead', 'today', 'past', 'minutes', 'recordings']).default('ahead'),
    keyword: line(100).optional(),
    ...paging,
  }),
  reply: pageOf(meetingRow),
  bundledOnly: true,
});

export const cancelMeeting = call('POST /meetingOrder/cancel', {
  summary: 'Cancel a meeting that has not begun, or more of its series',
  access: policy('Its organiser, and whoever manages rooms'),
  request: z.object({ id, scope, note: line(200).default('') }),
  reply: nothing,
  bundledOnly: true,
});

export const endMeeting = call('POST /meetingOrder/end', {
  summary: 'End a meeting now, and free its room',
  access: policy('Its organiser, and whoever manages rooms'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const replyToMeeting = call('POST /meetingOrder/reply', {
  summary: 'Accept or decline an invitation',
  access: policy('Is invited'),
  request: z.object({ id, scope, reply: z.enum(['accepted', 'declined']) }),
  reply: nothing,
  bundledOnly: true,
});

export const checkIn = call('POST /meetingOrder/checkIn', {
  summary: 'Say that one has arrived',
  access: policy('Is invited'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
