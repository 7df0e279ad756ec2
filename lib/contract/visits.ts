import * as z from 'zod';
import { call, nothing, signedIn } from './call';
import { line } from './fields';

const accessRecord = z.object({
  /** For an existing server. The bundled one records the session's own user. */
  loginName: line(64).optional(),
  menuId: z.union([z.number(), line(64)]).optional(),
  menuName: line(200).default(''),
  sysName: line(100).default(''),
  note: line(500).default(''),
  clickUrl: line(8000).default(''),
  sourceUrl: line(8000).default(''),
});

export const recordVisit = call('POST /sysOperLog', {
  summary: 'Record a visit to a screen',
  access: signedIn,
  request: accessRecord,
  reply: nothing,
});

export const recordClick = call('POST /tpMenu/sys-tp-menu-user-new/addLocal', {
  summary: "Record a click on another system's entry",
  access: signedIn,
  request: accessRecord,
  reply: nothing,
});
