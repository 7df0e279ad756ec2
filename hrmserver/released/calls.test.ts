import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import * as z from 'zod';
import { call, signedIn } from '@/lib/contract/call';
import { describeApi } from '../platform/http/openapi';
import { modules } from '../wiring';
import { breaksIn } from './testing/breaks';

const FOLDER = 'hrmserver/released';
const documentOf = (calls: any[]) => JSON.parse(JSON.stringify(describeApi(calls, '')));

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.json.gz')))(
  'every call of %s still works as it did',
  (name) => {
    const released = JSON.parse(String(gunzipSync(readFileSync(`${FOLDER}/${name}`))));
    const calls = modules.flatMap((module) => module.routes ?? []).map((route) => route.call);
    expect(Object.keys(released.paths).length).toBeGreaterThan(400);
    expect(breaksIn(released, documentOf(calls))).toEqual([]);
  },
);

const REQUEST = {
  id: z.union([z.number(), z.string()]),
  kind: z.enum(['a', 'b']),
  note: z.string().max(9).optional(),
};
const ROW = { name: z.string(), size: z.number() };
const sample = (request = {}, row = {}, route: `POST /${string}` = 'POST /thing') =>
  documentOf([
    call(route, {
      ...{ summary: '', access: signedIn, request: z.object({ ...REQUEST, ...request }) },
      reply: z.object({ list: z.array(z.object({ ...ROW, ...row })) }),
    }),
  ]);

test.each([
  ['POST /thing is gone', sample({}, {}, 'POST /other')],
  ['request.more is now required', sample({ more: z.string() })],
  ['request.kind takes fewer values', sample({ kind: z.enum(['a', 'c']) })],
  ['request.note has a tighter limit', sample({ note: z.string().max(8).optional() })],
  ['request.id has another shape', sample({ id: z.number() })],
  ['reply.list[].size was number and is string', sample({}, { size: z.string() })],
  ['reply.list[].name may now be missing', sample({}, { name: z.string().optional() })],
  ['reply.list[].name has another shape', sample({}, { name: z.string().nullable() })],
])('it is a break that %s', (found, changed) =>
  expect(breaksIn(sample(), changed)).toEqual([expect.stringContaining(found)]),
);

test('additions are no break', () => {
  const wider = {
    kind: z.enum(['a', 'b', 'c']).optional(),
    note: z.string().optional(),
    more: z.string().optional(),
  };
  expect(breaksIn(sample(), sample(wider, { extra: z.string() }))).toEqual([]);
});
