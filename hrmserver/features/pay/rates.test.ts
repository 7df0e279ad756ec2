import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { BEIJING, NATIONAL } from './presets';

needs('postgres')('tax tables and contribution profiles', () => {
  let server: TestServer, clerk: Client, staff: Client;
  beforeAll(async () => {
    server = await startTestServer();
    [clerk, staff] = [await server.addUser('clerk', ['payroll']), await server.addUser('ann')];
  });
  afterAll(() => server.stop());

  const month = { income: '30000.00', contributions: 4500, additional: '2,000' };
  const preview = (more = {}) =>
    staff.call('POST /pay/tax/preview', {
      year: 2026,
      startMonth: 1,
      months: [month, month],
      ...more,
    });

  test('the preview gives each month with its arithmetic, and a bonus both ways while that is allowed', async () => {
    expect((await preview({ bonus: '36000' })).data).toEqual({
      list: [
        expect.objectContaining({ tax: '555.00' }),
        {
          month: 2,
          taxable: '37000.00',
          rate: '10',
          quickDeduction: '2520.00',
          withheld: '555.00',
          tax: '625.00',
          net: '24875.00',
        },
      ],
      bonus: { apart: '1080.00', merged: '3600.00' },
    });
    expect((await preview({ year: 2028, bonus: '36000' })).data.bonus).toEqual({
      merged: '3600.00',
    });
  });

  test.each([
    [{ startMonth: 12 }, 'only 1 left'],
    [{ months: [{ income: '1.005' }] }, 'two decimals'],
    [{ months: [{ income: '-1' }] }, 'from 0'],
  ])('a preview of %j is refused', async (fields, cause) =>
    expect((await preview(fields)).errmsg).toContain(cause),
  );

  test('a table holds from its year, and an administrator cannot change it', async () => {
    const table = { ...NATIONAL, year: 2030, allowance: '8000', allowsBonusApart: false };
    expect(
      await (await server.signIn('admin')).call('POST /pay/taxTable/create', table),
    ).toMatchObject({ errno: 506 });
    expect(
      (await clerk.call('POST /pay/taxTable/create', { ...table, bands: table.bands.slice(1) }))
        .errmsg,
    ).toContain('begin at 0');
    await clerk.ok('POST /pay/taxTable/create', table);
    expect((await clerk.call('POST /pay/taxTable/create', table)).errmsg).toContain(
      'has a table already',
    );
    const firstTax = async (year: number) => (await preview({ year })).data.list[0].tax;
    expect([await firstTax(2029), await firstTax(2031)]).toEqual(['555.00', '465.00']);
  });

  test("a city's current profile is the latest that has begun", async () => {
    const profile = { ...BEIJING, city: '北京', month: '2026-03' };
    expect(
      (await clerk.call('POST /pay/city/create', { ...profile, fundCap: '100' })).errmsg,
    ).toContain('below the floor');
    for (const from of ['2025-07', '2026-03'])
      await clerk.ok('POST /pay/city/create', { ...profile, month: from });
    expect((await staff.ok('GET /pay/city/current')).list).toMatchObject([
      { city: '北京', month: '2026-03' },
      { city: '上海', month: '2026-07', isConfirmed: false },
    ]);
  });
});
