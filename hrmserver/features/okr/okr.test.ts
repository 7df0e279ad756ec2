import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { percentOf } from '@/lib/common/okr-progress';
import { inTenths } from '@/lib/common/scoring';
import { needs } from '@/testing/needs';

const percent = (...[start, target, current]: number[]) =>
  inTenths(percentOf({ start: `${start}`, target: `${target}`, current: `${current}` })) / 10;

test('a falling target counts as a rising one does', () => {
  expect([
    percent(12, 4, 12),
    percent(12, 4, 10),
    percent(12, 4, 2),
    percent(12, 4, 15),
    percent(2.4, 1, 1.7),
  ]).toEqual([0, 25, 100, 0, 50]);
  const figure = fc.integer({ min: -1000, max: 1000 });
  fc.assert(
    fc.property(figure, figure, figure, (start, target, current) => {
      fc.pre(start !== target);
      expect(percent(start, target, current)).toBe(percent(-start, -target, -current));
    }),
    { seed: 10 },
  );
});

needs('postgres')('OKRs', () => {
  let server: TestServer, lead: Client, ann: Client, bob: Client;
  beforeAll(async () => {
    server = await startTestServer();
    lead = await server.addUser('lead');
    [ann, bob] = [
      await server.addUser('ann', ['staff'], { managerId: lead.id }),
      await server.addUser('bob'),
    ];
  });
  afterAll(() => server.stop());

  const read = async (id: number) =>
    (await bob.ok('GET /okr/page', { view: 'all', limit: 100 })).list.find(
      (one: any) => one.id === id,
    );
  const add = async (who: Client, more = {}) =>
    read(
      (
        await who.ok('POST /okr/create', {
          title: 'Aim',
          period: '2026-Q1',
          keyResults: [{ title: 'Faults', start: 10, target: 0 }],
          ...more,
        })
      ).id,
    );
  const checkIn = (who: Client, ...rows: [any, unknown][]) =>
    who.call('POST /okr/checkIn', {
      list: rows.map(([result, current]) => ({ ...result, current })),
    });

  test('progress rolls up by weight, and leaves out what is archived', async () => {
    const top = await add(lead, { period: '2026', keyResults: [] });
    const keyResults = [
      { title: 'Faults', start: 10, target: 0, weight: 3 },
      { title: 'Users', start: 0, target: '1,000' },
    ];
    const heavy = await add(ann, { parentId: top.id, weight: 4, keyResults });
    const light = await add(bob, { parentId: top.id });
    await checkIn(ann, [heavy.keyResults[0], '５'], [heavy.keyResults[1], 1000]);
    expect([(await read(heavy.id)).progress, (await read(top.id)).progress]).toEqual([62.5, 50]);
    await bob.ok('POST /okr/archive', { id: light.id, isArchived: true });
    await ann.ok('PUT /okr/update', { ...heavy, keyResults: heavy.keyResults.slice(1) });
    expect(await read(top.id)).toMatchObject({ progress: 100, supporters: 1 });
    expect((await bob.ok('GET /okr/page', { view: 'top', period: '2026-Q1' })).list).toMatchObject([
      { id: top.id },
    ]);
  });

  test('alignments never loop, even when made at once', async () => {
    const [one, other] = [await add(ann), await add(bob)];
    const replies = await Promise.all([
      ann.call('PUT /okr/update', { ...one, parentId: other.id }),
      bob.call('PUT /okr/update', { ...other, parentId: one.id }),
    ]);
    expect(replies.map(({ errno }) => errno).sort()).toEqual([0, 402]);
  });

  test('a batch checks every row, is all or nothing, and keeps the history', async () => {
    const [own] = (await add(ann)).keyResults;
    const [others] = (await add(bob)).keyResults;
    expect(await checkIn(ann, [own, 8], [others, 8])).toMatchObject({ errno: 506 });
    expect(await checkIn(lead, [own, 7])).toMatchObject({ errno: 0 });
    expect((await checkIn(ann, [own, 6])).errmsg).toContain('has just been set to 7');
    expect((await bob.ok('GET /okr/history', { id: own.id })).list).toMatchObject([
      { before: '10', value: '7', userName: 'lead' },
    ]);
  });

  test('a target that equals its start is refused', async () => {
    const keyResults = [{ title: 'Same', start: '1.0', target: 1 }];
    expect(
      (await ann.call('POST /okr/create', { title: 'Aim', period: '2026', keyResults })).data
        .fields,
    ).toHaveProperty(['keyResults.0.target']);
  });
});
