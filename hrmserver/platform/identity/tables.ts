import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import { instant, optionalText, rowVersion, serialId } from '../database/columns';
import { departments } from '../directory/tables';
import { gramsIndex, gramsOf } from '../search/text-index';

export const UNIQUE_LOGIN_NAME = 'users_login_name_unique';

export const UNIQUE_STAFF_NO = 'users_staff_no_unique';

export const users = pgTable(
  'users',
  {
    id: serialId(),
    loginName: text().notNull(),
    name: text().notNull(),
    /** The name's pinyin and its initials, each after a space. */
    spelling: optionalText(),
    staffNo: optionalText(),
    /** What a search reads: one lower-case column is several times quicker than three. */
    searchText: text()
      .notNull()
      .generatedAlwaysAs(sql`lower(name || E'\n' || login_name || E'\n' || staff_no)`),
    grams: gramsOf("name || E'\\n' || login_name || E'\\n' || staff_no || spelling"),
    email: optionalText(),
    avatarUrl: optionalText(),
    deptId: integer().references(() => departments.id),
    managerId: integer().references((): AnyPgColumn => users.id),
    status: text({ enum: ['active', 'disabled'] })
      .notNull()
      .default('active'),
    /** Set for a leaver. From then on no session opens or works, whether or not a job has run. */
    accessEndsAt: instant(),
    passwordHash: text(),
    lastLoginAt: instant(),
    createdAt: instant().notNull(),
    version: rowVersion(),
  },
  (table) => [
    uniqueIndex(UNIQUE_LOGIN_NAME).on(sql`lower(${table.loginName})`),
    index('users_email_index').on(sql`lower(${table.email})`),
    index().on(table.deptId),
    index().on(table.managerId),
    index('users_absent')
      .on(table.id)
      .where(sql`${table.status} <> 'active' or ${table.accessEndsAt} is not null`),
    gramsIndex('users_grams_index', table.grams),
    index('users_staff_no_order').on(table.staffNo, table.id),
    uniqueIndex(UNIQUE_STAFF_NO)
      .on(table.staffNo)
      .where(sql`${table.staffNo} <> ''`),
  ],
);

export const sessions = pgTable(
  'sessions',
  {
    id: serialId(),
    tokenHash: text().notNull().unique('sessions_token_hash_unique'),
    userId: integer()
      .notNull()
      .references(() => users.id),
    address: text().notNull(),
    userAgent: optionalText(),
    createdAt: instant().notNull(),
    lastSeenAt: instant().notNull(),
    ssoIssuer: text(),
    ssoSubject: text(),
    /** The provider's name for its own session, by which it asks us to end this one. */
    ssoSessionId: text(),
    /** Encrypted. What the provider wants back at logout, such as its ID token. */
    ssoLogoutHint: text(),
  },
  (table) => [index().on(table.userId)],
);

/** Which account a sign-on provider's subject is. Names and addresses change; these do not. */
export const ssoIdentities = pgTable(
  'sso_identities',
  {
    issuer: text().notNull(),
    subject: text().notNull(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** Linked by giving the password, so it lasts only until that is reset: it may have been stolen. */
    byPassword: boolean().notNull().default(false),
    createdAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.issuer, table.subject] }), index().on(table.userId)],
);

export const singleUseTokens = pgTable(
  'single_use_tokens',
  {
    tokenHash: text().primaryKey(),
    purpose: text().notNull(),
    userId: integer().references(() => users.id),
    /** Encrypted JSON. */
    data: text().notNull(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.userId)],
);

export const throttles = pgTable('throttles', {
  key: text().primaryKey(),
  count: integer().notNull(),
  endsAt: instant().notNull(),
});

/** Lets one person without a session at one record. */
export const passes = pgTable(
  'passes',
  {
    id: serialId(),
    purpose: text().notNull(),
    subjectId: integer().notNull(),
    linkHash: text().notNull().unique('passes_link_hash_unique'),
    /** Where its codes go. */
    email: text().notNull(),
    expiresAt: instant().notNull(),
    codeDigest: text(),
    codeExpiresAt: instant(),
  },
  (table) => [index().on(table.purpose, table.subjectId)],
);
