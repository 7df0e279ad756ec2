import * as z from 'zod';
import { call, nothing, permission } from './call';
import { id, integer, line, requiredLine, version } from './fields';

/** A `link` opens its address in a new window, a `frame` in a tab. A `button` only permits. */
export const menuType = z.enum(['directory', 'page', 'link', 'frame', 'button']);
export type MenuType = z.output<typeof menuType>;

export const menuVariant = z.enum(['both', 'staff', 'finance']);

/** What belongs to another type, or is fixed in a built-in entry, is ignored. */
export const menuEntryForm = z.object({
  type: menuType,
  parentId: id.nullish(),
  title: requiredLine(64),
  titleEn: line(64).default(''),
  icon: line(50).default(''),
  sort: integer(0, 99_999).default(0),
  hidden: z.boolean().default(false),
  variant: menuVariant.default('both'),
  forEveryone: z.boolean().default(false),
  /** For a page: the built-in page whose screen it opens, and whose permission it has. */
  screenId: id.nullish(),
  /** For a link or a frame. */
  address: line(2000).default(''),
  /** For a button. */
  permission: line(100).default(''),
});

export const menuEntry = z.object({
  id,
  parentId: id.nullable(),
  type: menuType,
  /** The title in the language of the request. */
  label: z.string(),
  title: z.string(),
  titleEn: z.string(),
  icon: z.string(),
  sort: z.number(),
  hidden: z.boolean(),
  variant: menuVariant,
  forEveryone: z.boolean(),
  screenId: id.nullable(),
  /** A page's full path, or the address of a link or frame. */
  address: z.string(),
  permission: z.string(),
  isBuiltIn: z.boolean(),
  version,
});

export const listMenuEntries = call('GET /sysMenu/list', {
  summary: 'Every entry of the menu, each after its parent',
  access: permission('system:menu:list'),
  reply: z.object({ list: z.array(menuEntry) }),
  bundledOnly: true,
});

export const createMenuEntry = call('POST /sysMenu/create', {
  summary: 'Add a directory, page, link, frame or button',
  access: permission('system:menu:edit'),
  request: menuEntryForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateMenuEntry = call('PUT /sysMenu/update', {
  summary: 'Change or move an entry. Its type stays',
  access: permission('system:menu:edit'),
  request: menuEntryForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const moveMenuEntry = call('PUT /sysMenu/move', {
  summary: 'Swap an entry with the one before or after it',
  access: permission('system:menu:edit'),
  request: z.object({ id, direction: z.enum(['up', 'down']) }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteMenuEntry = call('POST /sysMenu/delete/{id}', {
  summary: "Delete an entry of the company's own that has nothing under it",
  access: permission('system:menu:edit'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
