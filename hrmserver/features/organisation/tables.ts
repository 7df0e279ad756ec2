import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import type { Change } from '@/hrmserver/platform/audit/tables';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { child, schooling } from '@/lib/contract/staff-fields';

export const departmentHeads = pgTable(
  'department_heads',
  {
    deptId: integer()
      .primaryKey()
      .references(() => departments.id, { onDelete: 'cascade' }),
    userId: integer()
      .notNull()
      .references(() => users.id),
  },
  (table) => [index().on(table.userId)],
);

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
function catalogueTable(name: string) {
  return pgTable(name, {
    id: serialId(),
    name: text().notNull().unique(`${name}_name_unique`),
    code: optionalText(),
    remark: optionalText(),
    sort: integer().notNull().default(0),
    version: rowVersion(),
  });
}

export type CatalogueTable = ReturnType<typeof catalogueTable>;

export const posts = catalogueTable('posts');
export const ranks = catalogueTable('ranks');
export const legalEntities = catalogueTable('legal_entities');

export const UNIQUE_ID_NUMBER = 'staff_records_id_number_unique';

/** What HR keeps beyond the account. An account has no row until something is stored here. */
export const staffRecords = pgTable(
  'staff_records',
  {
    userId: integer()
      .primaryKey()
      .references(() => users.id),
    mobile: optionalText(),
    officePhone: optionalText(),
    postId: integer().references(() => posts.id),
    rankId: integer().references(() => ranks.id),
    entityId: integer().references(() => legalEntities.id),
    employmentType: optionalText(),
    workplace: optionalText(),
    hireDate: calendarDay(),
    careerStartDate: calendarDay(),

    sex: optionalText(),
    idType: optionalText(),
    /** Encrypted, as is `bankAccount`. */
    idNumber: optionalText(),
    idNumberDigest: text(),
    birthDate: calendarDay(),
    birthdayType: text({ enum: ['solar', 'lunar'] })
      .notNull()
      .default('solar'),
    lunarMonth: integer(),
    lunarDay: integer(),
    personalEmail: optionalText(),
    address: optionalText(),
    emergencyName: optionalText(),
    emergencyRelation: optionalText(),
    emergencyPhone: optionalText(),
    bankName: optionalText(),
    bankAccount: optionalText(),
    education: jsonb().$type<z.output<typeof schooling>[]>().notNull().default([]),
    children: jsonb().$type<z.output<typeof child>[]>().notNull().default([]),

    /** The last working day. */
    leaveDate: calendarDay(),
    leaveReason: optionalText(),
    successorId: integer().references(() => users.id),
    /** Their roles are gone and what they held has been passed on. */
    isHandedOver: boolean().notNull().default(false),
  },
  (table) => [
    uniqueIndex(UNIQUE_ID_NUMBER).on(table.idNumberDigest),
    index().on(table.mobile),
    // With the person in them, headcounts need not read these wide rows.
    index().on(table.postId, table.userId),
    index().on(table.rankId, table.userId),
    index().on(table.entityId, table.userId),
    index('staff_records_terms').on(
      table.userId,
      table.employmentType,
      table.hireDate,
      table.leaveDate,
    ),
    index().on(table.employmentType),
    index('staff_records_leavers')
      .on(table.leaveDate, table.userId)
      .where(sql`${table.leaveDate} is not null`),
    index().on(table.hireDate),
    index('staff_records_leaving')
      .on(table.userId)
      .where(sql`${table.leaveDate} is not null and not ${table.isHandedOver}`),
  ],
);

export type StaffRecord = typeof staffRecords.$inferSelect;

/** The earlier spells of someone who was rehired. */
export const pastEmployments = pgTable(
  'past_employments',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    hireDate: calendarDay().notNull(),
    leaveDate: calendarDay().notNull(),
  },
  (table) => [index().on(table.userId)],
);

export const staffEvents = pgTable(
  'staff_events',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    kind: text({
      enum: ['joined', 'changed', 'leaveRecorded', 'leaveCancelled', 'left', 'rehired'],
    }).notNull(),
    /** The day that it took effect. */
    date: calendarDay().notNull(),
    /** With the names of that time, codes as they are stored, and numbers masked. */
    changes: jsonb().$type<Change[]>().notNull(),
    /** Set when they moved out of a department. */
    leftDeptId: integer().references(() => departments.id),
    recordedAt: instant().notNull(),
    recordedBy: optionalText(),
  },
  (table) => [
    index().on(table.userId),
    index('staff_events_moves')
      .on(table.userId)
      .where(sql`${table.leftDeptId} is not null`),
  ],
);
