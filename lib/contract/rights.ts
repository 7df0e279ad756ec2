import * as z from 'zod';
import { call, permission } from './call';
import { id, line, pageOf, paging } from './fields';
import { holder, roleSummary } from './roles';

/** A page, link, frame or button of the menu. */
const right = z.object({
  id,
  /** Its title after those above it. */
  label: z.string(),
  /** Empty for an entry that opens no data by itself. */
  permission: z.string(),
  forEveryone: z.boolean(),
});

export const listRights = call('GET /sysRights/list', {
  summary: 'Everything that a person can be allowed',
  access: permission('system:rights:list'),
  reply: z.object({ list: z.array(right) }),
  bundledOnly: true,
});

const heldRight = right.extend({ roles: z.array(roleSummary) });

export const explainPerson = call('GET /sysRights/user/{userId}', {
  summary: 'What a person is allowed, each with the roles and scopes behind it',
  access: permission('system:rights:list'),
  request: z.object({ userId: id }),
  reply: holder.extend({ list: z.array(heldRight), disabledRoles: z.array(z.string()) }),
  bundledOnly: true,
});

const rightHolder = holder.extend({ roles: z.array(roleSummary) });

export const listRightHolders = call('GET /sysRights/holders', {
  summary: "The active people in the reader's data scope who are allowed something, and why",
  access: permission('system:rights:list'),
  request: z.object({ ...paging, menuId: id, keyword: line(100).optional() }),
  reply: pageOf(rightHolder),
  bundledOnly: true,
});
