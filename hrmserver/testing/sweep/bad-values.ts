import { coreOf, factsOf, type Place } from './schemas';
import { Raw } from './wire';

const nested = (depth: number) => [
  new Raw(`${'['.repeat(depth)}${']'.repeat(depth)}`),
  new Raw(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`),
];

/** Three bytes each and never repeating, so that an index cannot compress them. */
const dense = (length: number) =>
  Array.from({ length }, (_, at) => String.fromCharCode(0x4e00 + ((at * 7919) % 20_011))).join('');

const WRONG_KINDS = [undefined, null, true, false, [], [[]], [null], {}, { a: {} }];
const NUMBERS = [
  0,
  -1,
  1.5,
  1e-7,
  32_768,
  2 ** 31 - 1,
  2 ** 31,
  -(2 ** 31) - 1,
  2 ** 53,
  1e21,
  1e308,
];
const NUMERALS = [
  '0',
  '-1',
  '0.001',
  '999999999.99',
  '-999999999.99',
  '9'.repeat(20),
  '1e9',
  'NaN',
];
const TEXTS = [
  ...['', ' ', 'a\0b', '\ud800', "'%_\\", '"{,}(&|!:*', '%E0%A4%A', '../..', 'a\r\nb', '😀\u202e'],
  ...['__proto__', 'constructor', '{{a}}$&<p', dense(3000), 'x'.repeat(200_000)],
];
const DAYS = ['0000-01-01', '1000-01-01', '1900-01-01', '2026-02-30', '2199-12-31', '9999-12-31'];
const TIMES = [
  ...DAYS.flatMap((day) => [day, day.slice(0, 7), `${day} 00:00:00`, `${day} 23:59:59`]),
  ...['1986-05-04 02:30:00', '00:00', '23:59', '24:00', '0000-Q1', '9999-Q4', '0000', '9999'],
];
const ODD_KEYS = ['a\0b', '\ud800', '__proto__', 'constructor', '9'.repeat(20), ''];

const ANYWHERE = [
  ...WRONG_KINDS,
  ...NUMBERS,
  ...NUMERALS,
  ...TEXTS,
  ...nested(40),
  ...nested(20_000),
];

/** The same for each place with this schema. */
export function badValuesOf({ schema }: Place): unknown[] {
  const { choices, bounds } = factsOf(schema);
  const edges = bounds.flatMap((bound) => [bound - 1, bound, bound + 1]);
  const isText = coreOf(schema)._zod.def.type === 'string';
  const longest = isText ? edges.filter((length) => length > 0 && length < 300_000) : [];
  return [...ANYWHERE, ...TIMES, ...choices, ...(isText ? longest.map(dense) : edges)];
}

/** Made from what the request has there: repeats in a list, and odd keys in a record. */
export function badShapesOf({ schema, usual }: Place): unknown[] {
  const { type } = coreOf(schema)._zod.def;
  if (type === 'record' || type === 'unknown') {
    const [first = null] = Object.values(usual ?? {});
    return ODD_KEYS.flatMap((key) => [first, 'a', [1]].map((one) => ({ ...usual, [key]: one })));
  }
  if (type !== 'array' || usual[0] === undefined) return [];
  const most = Math.max(...factsOf(schema).bounds, 0);
  // A statement takes at most 65,535 values.
  const length = most > 1 ? most : typeof usual[0] === 'object' ? 2000 : 70_000;
  const repeated = Array.from({ length }, () => usual[0]);
  const counted = repeated.map((_, at) => (typeof usual[0] === 'string' ? `${at + 1}` : at + 1));
  return [[...usual, ...usual], repeated, [...repeated, usual[0]], counted];
}

/** Most of these fit any field of free text, where they are no worse than other text. */
export const isDull = (value: unknown) => TIMES.includes(value as string);
