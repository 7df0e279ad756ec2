import * as z from 'zod';
import { FESTIVAL_KEYS } from '@/lib/common/festivals';
import { call, nothing, permission, signedIn } from './call';
import { day, integer, line } from './fields';

export const EDIT_CALENDAR = 'system:calendar:edit';
const mayEdit = permission(EDIT_CALENDAR);

const year = integer(2000, 2099);

/** `statutory` is a day off by law, `off` any other day off, and `work` a make-up workday. */
const dayKind = z.enum(['statutory', 'off', 'work']);

export const specialDay = z.object({ date: z.string(), kind: dayKind, name: z.string() });

export const getWorkYear = call('GET /calendar/year', {
  summary: "A year's days off and make-up workdays",
  access: signedIn,
  bundledOnly: true,
  request: z.object({ year }),
  reply: z.object({
    /** False until the year has been imported. Nothing is guessed about it. */
    isKnown: z.boolean(),
    /** The number of the State Council's notice. */
    source: z.string(),
    list: z.array(specialDay),
  }),
});

export const countWorkdays = call('GET /calendar/workdays', {
  summary: 'How many workdays there are, both ends counted. It refuses a year that is not known',
  access: signedIn,
  bundledOnly: true,
  request: z.object({ from: day, to: day }),
  reply: z.object({ days: z.number() }),
});

export const setDay = call('PUT /calendar/day', {
  summary: 'Make a day of a known year special, or `usual` again',
  access: mayEdit,
  bundledOnly: true,
  request: z.object({
    date: day,
    kind: z.enum([...dayKind.options, 'usual']),
    name: line(30).default(''),
  }),
  reply: nothing,
});

export const importWorkYear = call('POST /calendar/import', {
  summary: "Replace a year's special days",
  access: mayEdit,
  bundledOnly: true,
  request: z.object({
    year,
    /** The State Council's notice as published, or JSON with `days`: `name`, `date`, `isOffDay`. */
    text: z.string().trim().min(1).max(50_000),
    /** Only say what would be stored. */
    dryRun: z.boolean().default(false),
  }),
  reply: z.object({ list: z.array(specialDay), workdays: z.number() }),
});

export const listFestivals = call('GET /calendar/festivals', {
  summary: 'The days of the twelve festivals in a year, in order',
  access: signedIn,
  bundledOnly: true,
  request: z.object({ year }),
  reply: z.object({ list: z.array(z.object({ key: z.enum(FESTIVAL_KEYS), date: z.string() })) }),
});
