import { boolean, index, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Scheme } from '@/lib/contract/evaluation-plans';
import type { PlanState, Rater, SheetState } from '@/lib/contract/evaluation-words';

export const RULE = { zh: '考核规则', en: 'rule' };
export const PLAN = { zh: '考核计划', en: 'plan' };
export const SHEET = { zh: '考核记录', en: 'evaluation' };
export const REVIEW = { zh: '评分任务', en: 'review' };

export const UNIQUE_RULE_NAME = 'evaluation_rules_name_unique';

export const rules = pgTable('evaluation_rules', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_RULE_NAME),
  criteria: jsonb().$type<Scheme['criteria']>().notNull(),
  bands: jsonb().$type<Scheme['bands']>().notNull(),
  version: rowVersion(),
});

export const plans = pgTable('evaluation_plans', {
  id: serialId(),
  name: text().notNull(),
  state: text().$type<PlanState>().notNull(),
  ruleId: integer().references(() => rules.id, { onDelete: 'set null' }),
  /** The rule as it was when the plan was last saved as a draft, or launched. */
  scheme: jsonb().$type<Scheme>().notNull(),
  firstDay: calendarDay().notNull(),
  lastDay: calendarDay().notNull(),
  summaryDue: calendarDay().notNull(),
  reviewDue: calendarDay().notNull(),
  deptIds: integer().array().notNull(),
  userIds: integer().array().notNull(),
  exceptIds: integer().array().notNull(),
  includesNewcomers: boolean().notNull(),
  weights: jsonb().$type<Record<Rater, number>>().notNull(),
  createdBy: integer()
    .notNull()
    .references(() => users.id),
  version: rowVersion(),
});
export type Plan = typeof plans.$inferSelect;

/** One person in one plan. Scores are in tenths of a point. */
export const sheets = pgTable(
  'evaluation_sheets',
  {
    id: serialId(),
    planId: integer()
      .notNull()
      .references(() => plans.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** At the launch. */
    deptName: text().notNull(),
    state: text().$type<SheetState>().notNull(),
    summary: optionalText(),
    outlook: optionalText(),
    handedInAt: instant(),
    returnNote: optionalText(),
    score: integer(),
    calibrated: integer(),
    /** Why it was calibrated or left out. */
    note: optionalText(),
    appeal: optionalText(),
    answer: optionalText(),
    version: rowVersion(),
  },
  (table) => [
    unique('evaluation_sheets_person_unique').on(table.planId, table.userId),
    index().on(table.userId),
  ],
);
export type Sheet = typeof sheets.$inferSelect;

export const reviews = pgTable(
  'evaluation_reviews',
  {
    id: serialId(),
    sheetId: integer()
      .notNull()
      .references(() => sheets.id),
    rater: text().$type<Rater>().notNull(),
    /** Null until HR names someone. */
    reviewerId: integer().references(() => users.id),
    marks: jsonb().$type<(number | null)[]>().notNull().default([]),
    comment: optionalText(),
    doneAt: instant(),
  },
  (table) => [
    unique('evaluation_reviews_reviewer_unique').on(table.sheetId, table.reviewerId),
    index().on(table.reviewerId),
  ],
);
export type Review = typeof reviews.$inferSelect;
