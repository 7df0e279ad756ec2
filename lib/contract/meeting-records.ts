import * as z from 'zod';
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
} from './fields';
import { MEETING_LIMITS, SHARINGS } from './meeting-words';

const text = z.string();
const attends = { access: policy('Is invited'), bundledOnly: true } as const;

export const actionItem = z.object({
  id,
  version,
  meetingId: id,
  meetingTitle: text,
  title: text,
  ownerId: id,
  ownerName: text,
  dueDate: day.nullable(),
  isDone: z.boolean(),
  mayTick: z.boolean(),
});

const heading = z.object({
  id,
  title: text,
  roomName: text,
  startTime: time,
  endTime: time,
  organiserName: text,
});

export const getMeetingRecord = call('GET /meetingOrder/record', {
  ...attends,
  summary: "A meeting's minutes, action items and recordings",
  request: z.object({ id }),
  reply: heading.extend({
    agenda: text,
    minutes: text,
    /** How often the minutes have been saved. */
    edition: z.number(),
    editorName: text,
    items: z.array(actionItem),
    recordings: z.array(z.object({ id, title: text, recordTime: time })),
    /** Those that their owners keep private. */
    hiddenRecordings: z.number(),
    sharing: z.enum(SHARINGS),
    readers: z.array(person),
    isOrganiser: z.boolean(),
  }),
});

export const saveMinutes = call('PUT /meetingOrder/minutes', {
  ...attends,
  summary: 'Write the minutes',
  request: z.object({ id, edition: integer(0, 1_000_000), minutes: line(50_000).default('') }),
  reply: nothing,
});

export const shareSummary = call('PUT /meetingOrder/share', {
  summary: 'Say who else may read the summary',
  access: policy('Its organiser'),
  request: z.object({
    id,
    sharing: z.enum(SHARINGS),
    readerIds: z.array(id).max(MEETING_LIMITS.attendees).default([]),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const linkRecording = call('PUT /meetingOrder/recording', {
  ...attends,
  summary: 'Link a recording that the caller may hear, or unlink it',
  request: z.object({ id, recordingId: id, isLinked: z.boolean() }),
  reply: nothing,
});

export const saveActionItem = call('POST /meetingAction/save', {
  ...attends,
  summary: 'Add or change an action item, and tell its owner',
  request: z.object({
    id: id.optional(),
    version: version.optional(),
    meetingId: id,
    title: requiredLine(200),
    ownerId: id,
    dueDate: day.optional(),
  }),
  reply: z.object({ id }),
});

export const deleteActionItem = call('POST /meetingAction/delete', {
  ...attends,
  summary: 'Delete an action item',
  request: z.object({ id }),
  reply: nothing,
});

export const tickActionItem = call('PUT /meetingAction/tick', {
  summary: 'Mark an action item as done, or as open again',
  access: policy("Its owner, and the meeting's organiser"),
  request: z.object({ id, isDone: z.boolean() }),
  reply: nothing,
  bundledOnly: true,
});

export const listMyActionItems = call('GET /meetingAction/mine', {
  summary: "The caller's action items, open ones first",
  access: signedIn,
  request: z.object({ keyword: line(100).optional(), ...paging }),
  reply: pageOf(actionItem),
  bundledOnly: true,
});

export const getSummaries = call('GET /meetingOrder/summary', {
  summary: "The summary of that day's meeting with that title, or of each if there were several",
  access: policy('Is invited, or was given the right by its organiser'),
  request: z.object({ selectDate: day, title: requiredLine(100) }),
  reply: z.object({
    list: z.array(
      heading.extend({
        attendeeNames: z.array(text),
        minutes: text,
        items: z.array(
          actionItem.pick({ title: true, ownerName: true, dueDate: true, isDone: true }),
        ),
      }),
    ),
  }),
  bundledOnly: true,
});

const stars = integer(1, 5);

export const rateMeeting = call('POST /meetingStrategy/evaluate', {
  summary: 'Rate a finished meeting, once',
  access: policy('Attended it, and did not organise it'),
  request: z.object({
    id,
    purpose: stars,
    pace: stars,
    outcome: stars,
    comment: line(1000).default(''),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const getRatings = call('GET /meetingEvaluate/result', {
  summary: 'How a meeting was rated, without names',
  access: policy('Its organiser'),
  request: z.object({ id }),
  reply: heading.extend({
    raters: z.number(),
    couldRate: z.number(),
    /** Out of 5, to one place. */
    means: z.object({
      purpose: z.number(),
      pace: z.number(),
      outcome: z.number(),
      all: z.number(),
    }),
    comments: z.array(text),
  }),
  bundledOnly: true,
});
