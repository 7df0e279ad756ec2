import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import { instant, serialId } from '@/hrmserver/platform/database/columns';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { gramsIndex, gramsOf } from '@/hrmserver/platform/search/text-index';
import { files } from '@/hrmserver/platform/storage/tables';

/** A personal space without its user, or a department's without its department, is ownerless. */
export const diskSpaces = pgTable(
  'disk_spaces',
  {
    id: serialId(),
    kind: text({ enum: ['personal', 'department', 'company'] }).notNull(),
    userId: integer()
      .unique('disk_spaces_user_unique')
      .references(() => users.id),
    deptId: integer()
      .unique('disk_spaces_dept_unique')
      .references(() => departments.id, { onDelete: 'set null' }),
    /** The sum of its items' `storedBytes`, the bin included. */
    usedBytes: bigint({ mode: 'number' }).notNull().default(0),
  },
  (table) => [
    uniqueIndex('disk_spaces_one_company')
      .on(table.kind)
      .where(sql`${table.kind} = 'company'`),
    index('disk_spaces_unowned')
      .on(table.id)
      .where(sql`${table.userId} is null and ${table.deptId} is null`),
  ],
);

/** Files and folders. Each space has one top folder, which has no parent. */
export const diskItems = pgTable(
  'disk_items',
  {
    id: serialId(),
    spaceId: integer()
      .notNull()
      .references(() => diskSpaces.id),
    parentId: integer().references((): AnyPgColumn => diskItems.id),
    /** From the top folder down to the parent. */
    ancestors: integer().array().notNull(),
    isFolder: boolean().notNull(),
    name: text().notNull(),
    sortKey: text().notNull(),
    grams: gramsOf('name'),
    /** The number and size of a file's newest version, and the size of them all. */
    version: integer().notNull().default(0),
    size: bigint({ mode: 'number' }).notNull().default(0),
    storedBytes: bigint({ mode: 'number' }).notNull().default(0),
    changedBy: integer().references(() => users.id),
    changedAt: instant().notNull(),
    /** In the bin: the item whose deletion took it there, which alone has the next two. */
    binId: integer(),
    deletedBy: integer().references(() => users.id),
    deletedAt: instant(),
  },
  (table) => [
    uniqueIndex('disk_items_name_unique')
      .on(table.parentId, sql`lower(${table.name})`)
      .where(sql`${table.binId} is null`),
    uniqueIndex('disk_items_top_unique')
      .on(table.spaceId)
      .where(sql`${table.parentId} is null`),
    index().on(table.parentId),
    index().on(table.spaceId),
    index('disk_items_ancestors_index')
      .using('gin', table.ancestors)
      .with({ gin_pending_list_limit: 512 }),
    index('disk_items_bin_index')
      .on(table.binId)
      .where(sql`${table.binId} is not null`),
    index('disk_items_deleted_index')
      .on(table.deletedAt)
      .where(sql`${table.deletedAt} is not null`),
    gramsIndex('disk_items_grams_index', table.grams),
  ],
);

export const diskVersions = pgTable(
  'disk_versions',
  {
    itemId: integer()
      .notNull()
      .references(() => diskItems.id, { onDelete: 'cascade' }),
    version: integer().notNull(),
    fileId: integer()
      .notNull()
      .references(() => files.id),
    createdBy: integer()
      .notNull()
      .references(() => users.id),
  },
  (table) => [primaryKey({ columns: [table.itemId, table.version] }), index().on(table.fileId)],
);

/** To one person, or to one department and those below it. */
export const diskShares = pgTable(
  'disk_shares',
  {
    id: serialId(),
    itemId: integer()
      .notNull()
      .references(() => diskItems.id, { onDelete: 'cascade' }),
    userId: integer().references(() => users.id),
    deptId: integer().references(() => departments.id, { onDelete: 'cascade' }),
    right: text({ enum: ['view', 'download', 'edit', 'manage'] }).notNull(),
  },
  (table) => [
    uniqueIndex('disk_shares_user_unique').on(table.userId, table.itemId),
    uniqueIndex('disk_shares_dept_unique').on(table.deptId, table.itemId),
    index().on(table.itemId),
  ],
);

export const diskLinks = pgTable(
  'disk_links',
  {
    id: serialId(),
    itemId: integer()
      .notNull()
      .references(() => diskItems.id, { onDelete: 'cascade' }),
    tokenHash: text().notNull().unique('disk_links_token_hash_unique'),
    /** Encrypted, so that those who manage the item can copy the link again. */
    token: text().notNull(),
    createdBy: integer()
      .notNull()
      .references(() => users.id),
    expiresAt: instant().notNull(),
    downloads: integer().notNull().default(0),
  },
  (table) => [index().on(table.itemId)],
);

export type Space = typeof diskSpaces.$inferSelect;
export type Item = Omit<typeof diskItems.$inferSelect, 'grams'>;
