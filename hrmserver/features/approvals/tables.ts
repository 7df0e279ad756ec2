import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
} from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Design } from '@/lib/contract/approval-design';
import type { EventKind, RequestStatus, TaskStatus } from '@/lib/contract/approvals';
import type { ValueLabels, Values } from './rules/values';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
const user = () => integer().references(() => users.id);

export const kinds = pgTable('approval_kinds', {
  id: serialId(),
  /** Only a built-in kind has one. */
  key: text().unique(),
  /** The screen of the area that owns its form and its effect; none for the designer's own forms. */
  applyPath: optionalText(),
  name: text().notNull(),
  nameEn: optionalText(),
  description: optionalText(),
  adminId: user(),
  sort: integer().notNull().default(0),
  isOn: boolean().notNull().default(true),
  /** A running request of it goes on when its applicant leaves, since they are owed something. */
  outlivesApplicant: boolean().notNull().default(false),
  draft: jsonb().$type<Design>().notNull(),
  /** The number of the version that new requests get; 0 before the first. */
  published: integer().notNull().default(0),
  version: rowVersion(),
});

export type Kind = typeof kinds.$inferSelect;

/** Never changed once written. */
export const versions = pgTable(
  'approval_versions',
  {
    kindId: integer()
      .notNull()
      .references(() => kinds.id, { onDelete: 'cascade' }),
    number: integer().notNull(),
    design: jsonb().$type<Design>().notNull(),
    publishedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kindId, table.number] })],
);

export const requests = pgTable(
  'approval_requests',
  {
    id: serialId(),
    kindId: integer()
      .notNull()
      .references(() => kinds.id),
    versionNumber: integer().notNull(),
    applicantId: user().notNull(),
    /** Whom it is about, if not its applicant. It follows their line, and they have no part in it. */
    subjectId: user(),
    /** As it was at submission. The department may be gone since. */
    deptId: integer(),
    deptName: optionalText(),
    requestKey: text(),
    values: jsonb().$type<Values>().notNull(),
    labels: jsonb().$type<ValueLabels>().notNull().default({}),
    choices: jsonb().$type<Record<string, number[]>>().notNull(),
    summary: optionalText(),
    summaryEn: optionalText(),
    status: text().$type<RequestStatus>().notNull(),
    round: integer().notNull(),
    pass: integer().notNull(),
    routeKeys: text().array().notNull(),
    at: integer().notNull(),
    createdAt: instant().notNull(),
    nudgedAt: instant(),
  },
  (table) => [
    unique('approval_requests_key_unique').on(table.applicantId, table.requestKey),
    index().on(table.applicantId, table.id),
    index().on(table.kindId),
  ],
);

export type ApprovalRequest = typeof requests.$inferSelect;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
const request = () =>
  integer()
    .notNull()
    .references(() => requests.id);

export const tasks = pgTable(
  'approval_tasks',
  {
    id: serialId(),
    requestId: request(),
    round: integer().notNull(),
    pass: integer().notNull(),
    stepKey: text().notNull(),
    seat: integer().notNull(),
    place: integer().notNull(),
    userId: user().notNull(),
    actorId: user(),
    status: text().$type<TaskStatus>().notNull(),
    /** When its turn last came; none if it never has. */
    pendingSince: instant(),
    /** How many reminders it has had since then. */
    reminders: integer().notNull().default(0),
  },
  (table) => [
    index().on(table.requestId),
    index().on(table.actorId, table.requestId),
    index().on(table.userId, table.requestId),
    index('approval_tasks_open_index')
      .on(table.userId)
      .where(sql`${table.status} in ('pending', 'waiting')`),
  ],
);

export const copies = pgTable(
  'approval_copies',
  {
    userId: user().notNull(),
    requestId: request(),
    stepKey: text().notNull(),
    readAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.requestId] }),
    index().on(table.requestId),
  ],
);

/** Only ever added to. */
export const events = pgTable(
  'approval_events',
  {
    id: serialId(),
    requestId: request(),
    kind: text().$type<EventKind>().notNull(),
    stepKey: optionalText(),
    actorId: user(),
    forId: user(),
    targetId: user(),
    comment: optionalText(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.requestId)],
);

export type ApprovalEvent = typeof events.$inferSelect;

/** Owns the files of one field, since a step may hide that field and show another. */
export const fileFields = pgTable(
  'approval_file_fields',
  { id: serialId(), requestId: request(), fieldKey: text().notNull() },
  (table) => [unique('approval_file_fields_unique').on(table.requestId, table.fieldKey)],
);

export const delegations = pgTable(
  'approval_delegations',
  {
    id: serialId(),
    userId: user().notNull(),
    delegateId: user().notNull(),
    startDate: calendarDay().notNull(),
    endDate: calendarDay().notNull(),
  },
  (table) => [index().on(table.delegateId), index().on(table.userId)],
);
