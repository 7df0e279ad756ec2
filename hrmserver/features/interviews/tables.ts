import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { meetings } from '@/hrmserver/features/meetings/public';
import { legalEntities, posts, ranks } from '@/hrmserver/features/organisation/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Stage, Verdict } from '@/lib/contract/interview-words';
import type { JobTerms } from '@/lib/contract/job-terms';

export const OPENING = { zh: '职位', en: 'opening' };
export const CANDIDATE = { zh: '候选人', en: 'candidate' };
export const ROUND = { zh: '面试', en: 'interview' };

/** The kind of record that owns a CV. */
export const CANDIDATE_FILE = 'candidate';

const CLEARED = { onDelete: 'set null' } as const;
const DELETED = { onDelete: 'cascade' } as const;

export const openings = pgTable('job_openings', {
  id: serialId(),
  title: text().notNull(),
  headcount: integer().notNull(),
  description: optionalText(),
  isOpen: boolean().notNull(),
  employmentType: text().$type<JobTerms['employmentType']>().notNull(),
  entityId: integer().references(() => legalEntities.id, CLEARED),
  deptId: integer().references(() => departments.id, CLEARED),
  postId: integer().references(() => posts.id, CLEARED),
  rankId: integer().references(() => ranks.id, CLEARED),
  managerId: integer().references(() => users.id),
  workplace: optionalText(),
  version: rowVersion(),
});

export const candidates = pgTable(
  'candidates',
  {
    id: serialId(),
    openingId: integer()
      .notNull()
      .references(() => openings.id),
    name: text().notNull(),
    email: optionalText(),
    mobile: optionalText(),
    source: optionalText(),
    note: optionalText(),
    stage: text().$type<Stage>().notNull(),
    /** The offer's terms, as encrypted JSON. */
    offer: text(),
    answerBy: calendarDay(),
    /** The invitation to join that their acceptance made. */
    entryId: integer(),
    movedAt: instant().notNull(),
    createdAt: instant().notNull(),
    version: rowVersion(),
  },
  (table) => [
    index().on(table.stage, table.movedAt),
    index().on(table.openingId, table.stage),
    index('candidates_email').on(sql`lower(${table.email})`),
    index().on(table.mobile),
    index().on(table.entryId),
  ],
);
export type Candidate = typeof candidates.$inferSelect;

export const candidateMoves = pgTable(
  'candidate_moves',
  {
    id: serialId(),
    candidateId: integer()
      .notNull()
      .references(() => candidates.id, DELETED),
    stage: text().$type<Stage>().notNull(),
    note: optionalText(),
    userName: optionalText(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.candidateId)],
);

export const rounds = pgTable(
  'interview_rounds',
  {
    id: serialId(),
    candidateId: integer()
      .notNull()
      .references(() => candidates.id, DELETED),
    title: text().notNull(),
    place: text().notNull(),
    /** The booking that holds its room. */
    meetingId: integer().references(() => meetings.id),
    startsAt: instant().notNull(),
    endsAt: instant().notNull(),
    isCancelled: boolean().notNull().default(false),
    arrangerId: integer()
      .notNull()
      .references(() => users.id),
    version: rowVersion(),
  },
  (table) => [index().on(table.candidateId), index().on(table.endsAt)],
);
export type Round = typeof rounds.$inferSelect;

/** A place on a panel, and the feedback given from it. */
export const seats = pgTable(
  'interview_seats',
  {
    roundId: integer()
      .notNull()
      .references(() => rounds.id, DELETED),
    userId: integer()
      .notNull()
      .references(() => users.id),
    verdict: text().$type<Verdict>(),
    comment: optionalText(),
  },
  (table) => [primaryKey({ columns: [table.roundId, table.userId] }), index().on(table.userId)],
);
