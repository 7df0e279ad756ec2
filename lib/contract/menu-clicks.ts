import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { id, pageOf, paging, time } from './fields';
import { logFilters, visitRecord } from './logs';

/** Everyone reads their own clicks. This adds those of the people in its data scope. */
export const CLICKS_PERMISSION = 'system:click:list';

export const listClicks = call('GET /tpMenu/sys-tp-menu-user-new/page', {
  summary: "Clicks on other systems: one's own, and those within one's data scope",
  access: signedIn,
  request: logFilters.extend(paging),
  reply: pageOf(visitRecord),
});

export const getClick = call('GET /tpMenu/sys-tp-menu-user-new/getDetail', {
  summary: 'One click',
  access: policy(`Whoever clicked, and whoever reaches them with ${CLICKS_PERMISSION}`),
  request: z.object({ id }),
  reply: visitRecord,
});

export const clickGrouping = z.enum(['menu', 'system', 'user', 'day']);

/** Of the fields before `count`, only those of the grouping are filled. */
export const clickCount = z.object({
  sysName: z.string(),
  menuName: z.string(),
  userName: z.string(),
  day: z.string(),
  count: z.number(),
  userCount: z.number(),
  lastTime: time,
});

export const countClicks = call('GET /tpMenu/sys-tp-menu-user-new/countPage', {
  summary: 'The same clicks counted: the most first, or by day the latest first',
  access: signedIn,
  request: logFilters.extend({ ...paging, groupBy: clickGrouping.default('menu') }),
  reply: pageOf(clickCount),
});

export const exportClicks = call('GET /tpMenu/sys-tp-menu-user-new/export-excel', {
  summary: 'The same clicks as a spreadsheet; with `groupBy`, their counts',
  access: signedIn,
  request: logFilters.extend({ groupBy: clickGrouping.optional() }),
  reply: nothing,
  format: 'file',
});
