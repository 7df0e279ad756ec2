import { sql } from 'drizzle-orm';
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uuid,
} from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import { recordings } from '@/hrmserver/features/recordings/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type {
  Aspect,
  BookingKind,
  Equipment,
  Repeat,
  Reply,
  Sharing,
  StoredState,
} from '@/lib/contract/meeting-words';

export const ROOM = { zh: '会议室', en: 'room' };
export const MEETING = { zh: '会议', en: 'meeting' };
export const ACTION_ITEM = { zh: '行动项', en: 'action item' };

export const UNIQUE_ROOM_NAME = 'meeting_rooms_name_unique';

/** An exclusion constraint, which Drizzle can't declare: it stands in the migration alone. */
export const NO_CLASH = 'meetings_no_clash';

export const rooms = pgTable('meeting_rooms', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_ROOM_NAME),
  place: optionalText(),
  seats: integer().notNull(),
  equipment: text().array().$type<Equipment[]>().notNull(),
  /** `HH:mm`. */
  opensAt: text().notNull(),
  closesAt: text().notNull(),
  needsApproval: boolean().notNull(),
  daysAhead: integer().notNull(),
  longestMinutes: integer().notNull(),
  releaseMinutes: integer().notNull(),
  isOpen: boolean().notNull().default(true),
  sort: integer().notNull().default(0),
  version: rowVersion(),
});
export type Room = typeof rooms.$inferSelect;

/** What calendars know as one event. A meeting that doesn't repeat is a series of one. */
export const series = pgTable('meeting_series', {
  id: serialId(),
  uid: uuid().notNull(),
  repeat: text().$type<Repeat>().notNull(),
  firstDay: calendarDay().notNull(),
  lastDay: calendarDay().notNull(),
  /** `HH:mm:ss`. With a meeting's `ruleDay`, it names that meeting to calendars. */
  ruleTime: text().notNull(),
  skipsDaysOff: boolean().notNull(),
  /** Goes up with each round of invitations. */
  sequence: integer().notNull().default(0),
});
export type Series = typeof series.$inferSelect;

export const meetings = pgTable(
  'meetings',
  {
    id: serialId(),
    seriesId: integer()
      .notNull()
      .references(() => series.id),
    /** The day that its series gave it, wherever it has moved since. */
    ruleDay: calendarDay().notNull(),
    kind: text().$type<BookingKind>().notNull(),
    state: text().$type<StoredState>().notNull(),
    roomId: integer()
      .notNull()
      .references(() => rooms.id),
    startsAt: instant().notNull(),
    endsAt: instant().notNull(),
    organiserId: integer()
      .notNull()
      .references(() => users.id),
    title: text().notNull(),
    agenda: optionalText(),
    link: optionalText(),
    isPrivate: boolean().notNull(),
    ownerPath: optionalText(),
    requestId: integer().references(() => requests.id),
    note: optionalText(),
    /** When it was given this room and start. */
    placedAt: instant().notNull(),
    minutes: optionalText(),
    edition: integer().notNull().default(0),
    editorName: optionalText(),
    sharing: text().$type<Sharing>().notNull().default('attendees'),
    version: rowVersion(),
  },
  (table) => [
    check('meetings_end_after_start', sql`${table.endsAt} > ${table.startsAt}`),
    index().on(table.seriesId),
    index().on(table.startsAt),
    index().on(table.endsAt),
    index().on(table.roomId),
    index().on(table.organiserId),
    index().on(table.requestId),
  ],
);
export type Meeting = typeof meetings.$inferSelect;

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Drizzle's builders say it */
const meetingId = () =>
  integer()
    .notNull()
    .references(() => meetings.id);
const userId = () =>
  integer()
    .notNull()
    .references(() => users.id);

/** The organiser is one of them. */
export const attendees = pgTable(
  'meeting_attendees',
  {
    meetingId: meetingId(),
    userId: userId(),
    reply: text().$type<Reply>().notNull(),
    checkedInAt: instant(),
    rating: jsonb().$type<Record<Aspect, number> & { comment: string }>(),
  },
  (table) => [primaryKey({ columns: [table.meetingId, table.userId] }), index().on(table.userId)],
);
export type Attendee = typeof attendees.$inferSelect;

/** Those who were not there, and may read the summary. */
export const readers = pgTable(
  'meeting_readers',
  { meetingId: meetingId(), userId: userId() },
  (table) => [primaryKey({ columns: [table.meetingId, table.userId] })],
);

export const actionItems = pgTable(
  'meeting_actions',
  {
    id: serialId(),
    meetingId: meetingId(),
    title: text().notNull(),
    ownerId: userId(),
    dueDate: calendarDay(),
    doneAt: instant(),
    version: rowVersion(),
  },
  (table) => [index().on(table.meetingId), index().on(table.ownerId)],
);

export const linkedRecordings = pgTable(
  'meeting_recordings',
  {
    meetingId: meetingId(),
    recordingId: integer()
      .notNull()
      .references(() => recordings.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.meetingId, table.recordingId] })],
);
