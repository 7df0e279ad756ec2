// Who is greeted and when, and the page that a card opens. Only the bundled server has these.
import * as z from 'zod';
import { FESTIVAL_KEYS } from '@/lib/common/festivals';
import { EVENT_KINDS } from '@/lib/common/greeting-words';
import { anyone, call, nothing, permission, signedIn } from './call';
import { chatContent } from './chat';
import { day, id, line, optionalDay, pageOf, paging, requiredLine, time, version } from './fields';

export const VIEW_GREETING_CALENDAR = 'welfare:calendar:list';
export const LIST_LIFE_EVENTS = 'welfare:event:list';
export const EDIT_LIFE_EVENTS = 'welfare:event:edit';
export const LIST_OPT_OUTS = 'welfare:optOut:list';

export const CALENDAR_DAYS = 60;

export const plannedGreeting = z.object({
  kind: z.enum(['birthday', 'festival', ...EVENT_KINDS]),
  title: z.string(),
  /** `HH:mm`. */
  time: z.string(),
  names: z.array(z.string()),
  groupNames: z.array(z.string()),
  messages: z.array(chatContent),
});

export const plannedDay = z.object({
  date: z.string(),
  festivals: z.array(z.enum(FESTIVAL_KEYS)),
  greetings: z.array(plannedGreeting),
});

export const getGreetingCalendar = call('GET /welfareCalendar', {
  summary: 'Who gets which greeting, today and in the 59 days after',
  access: permission(VIEW_GREETING_CALENDAR),
  reply: z.object({ list: z.array(plannedDay) }),
  bundledOnly: true,
});

export const lifeEventForm = z.object({
  userId: id,
  kind: z.enum(EVENT_KINDS),
  date: day,
  /** By default the day itself, or today if that has passed. */
  greetDate: optionalDay.default(''),
});

export const lifeEvent = z.object({
  id,
  userId: id,
  userName: z.string(),
  deptName: z.string(),
  kind: z.enum(EVENT_KINDS),
  date: z.string(),
  greetDate: z.string(),
  /** `leftOut`: the person has opted out, or will not be on the staff that day. */
  state: z.enum(['waiting', 'greeted', 'missed', 'leftOut', 'noGreeting']),
  version,
});

export const pageLifeEvents = call('GET /welfareEvent/page', {
  summary: 'Marriages and births of the people in scope, latest first',
  access: permission(LIST_LIFE_EVENTS),
  request: z.object({
    ...paging,
    keyword: line(64).optional(),
    kind: z.enum(EVENT_KINDS).optional(),
  }),
  reply: pageOf(lifeEvent),
  bundledOnly: true,
});

export const createLifeEvent = call('POST /welfareEvent', {
  summary: 'Record a marriage or a birth',
  access: permission(EDIT_LIFE_EVENTS),
  request: lifeEventForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateLifeEvent = call('PUT /welfareEvent', {
  summary: 'Change a marriage or a birth. Once it has been greeted, only its date can change',
  access: permission(EDIT_LIFE_EVENTS),
  request: lifeEventForm.extend({ id, version: version.optional() }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteLifeEvent = call('DELETE /welfareEvent/{id}', {
  summary: 'Delete a marriage or a birth',
  access: permission(EDIT_LIFE_EVENTS),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

const optOut = z.object({ isOptedOut: z.boolean() });

export const getOwnOptOut = call('GET /welfareOptOut', {
  summary: 'Whether I am left out of greetings',
  access: signedIn,
  reply: optOut,
  bundledOnly: true,
});

export const setOwnOptOut = call('PUT /welfareOptOut', {
  summary: 'Leave me out of birthday, marriage and birth greetings, or put me back',
  access: signedIn,
  request: optOut,
  reply: nothing,
  bundledOnly: true,
});

export const pageOptOuts = call('GET /welfareOptOut/page', {
  summary: 'The people in scope who have opted out',
  access: permission(LIST_OPT_OUTS),
  request: z.object({ ...paging, keyword: line(64).optional() }),
  reply: pageOf(z.object({ id, name: z.string(), deptName: z.string(), createTime: time })),
  bundledOnly: true,
});

const pageKey = requiredLine(64);

export const getGreetingPage = call('GET /open/greeting/{key}', {
  summary: 'The page of a greeting that was sent, for whoever has its address',
  access: anyone,
  request: z.object({ key: pageKey }),
  reply: z.object({
    title: z.string(),
    /** Names the people, where the text doesn't. */
    heading: z.string(),
    html: z.string(),
    date: z.string(),
    pictureUrls: z.array(z.string()),
  }),
  bundledOnly: true,
});

export const getGreetingPicture = call('GET /open/greeting/{key}/{picture}', {
  summary: 'A picture on that page',
  access: anyone,
  request: z.object({ key: pageKey, picture: requiredLine(64) }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});
