import { boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { optionalText, rowVersion, serialId } from '../database/columns';
import { departments } from '../directory/tables';
import { users } from '../identity/tables';
import { menus } from '../menus/tables';

export const roles = pgTable('roles', {
  id: serialId(),
  key: text().notNull().unique(),
  name: text().notNull(),
  nameEn: optionalText(),
  remark: optionalText(),
  /** Whose records the role's permissions reach. */
  dataScope: text({ enum: ['all', 'chosen', 'department', 'departmentAndBelow', 'self'] })
    .notNull()
    .default('self'),
  enabled: boolean().notNull().default(true),
  version: rowVersion(),
});

export type Role = typeof roles.$inferSelect;

export const userRoles = pgTable(
  'user_roles',
  {
    userId: integer()
      .notNull()
      .references(() => users.id),
    roleId: integer()
      .notNull()
      .references(() => roles.id),
  },
  (table) => [primaryKey({ columns: [table.userId, table.roleId] }), index().on(table.roleId)],
);

/** A role's pages and buttons, and so its permissions. */
export const roleMenus = pgTable(
  'role_menus',
  {
    roleId: integer()
      .notNull()
      .references(() => roles.id, { onDelete: 'cascade' }),
    menuId: integer()
      .notNull()
      .references(() => menus.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.roleId, table.menuId] })],
);

/** The departments of a role whose scope is `chosen`. */
export const roleDepartments = pgTable(
  'role_departments',
  {
    roleId: integer()
      .notNull()
      .references(() => roles.id, { onDelete: 'cascade' }),
    deptId: integer()
      .notNull()
      .references(() => departments.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.roleId, table.deptId] })],
);
