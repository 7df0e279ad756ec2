import { expect, test } from '@jest/globals';
import { eq, max, sql } from 'drizzle-orm';
import { users } from '@/hrmserver/platform/identity/tables';
import { PASSWORD, startTestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { descendantsOf } from '@/testing/processes';
import { START_TIMEOUT_MS, startService } from '@/testing/service';
import { slips } from '../tables';
import { setUpPayroll } from '../testing/company';

const PEOPLE = 300;

needs('postgres')('a server that is killed while it calculates', () => {
  test(
    'leaves no part of a run, and calculating again gives the same figures',
    async () => {
      const server = await startTestServer();
      const { db, settings } = server;
      const env = { DATABASE_URL: settings.databaseUrl!, HRM_DATA_KEY: settings.dataKey };
      let stop = async () => {};
      try {
        const pay = await setUpPayroll(server);
        const { entityId, begin } = await pay.employer();
        await db.execute(sql`
          with made as (insert into users (login_name, name, created_at)
            select 'p' || n, 'p' || n, now() from generate_series(1, ${PEOPLE}::int) n returning id)
          insert into staff_records (user_id, entity_id, workplace) select id, ${entityId}, '北京' from made`);
        const rows = Array.from(
          { length: PEOPLE },
          (_, at) => `p${at + 1},2026-01-01,月薪制,${9000 + at}.37`,
        );
        await pay.upload(
          'POST /pay/salary/import',
          ['登录名,生效日期,薪资方案,月薪', ...rows].join('\n'),
        );
        const id = await begin('2026-01');
        const report = () => pay.clerk.ok('GET /pay/run/report', { id });
        const shown = async () =>
          (await pay.clerk.ok('GET /pay/run/people', { id, limit: PEOPLE })).list.filter(
            ({ slip }: any) => slip,
          );
        const expected = await report();

        const service = await startService('start', { env });
        stop = service.stop;
        const post = (path: string, body: object, cookie = '') =>
          fetch(`${service.origin}/hrmserver${path}`, {
            method: 'POST',
            headers: { origin: service.origin, 'content-type': 'application/json', cookie },
            body: JSON.stringify(body),
          });
        const signedIn = await post('/sysUser/login', {
          loginName: 'pay-clerk',
          password: PASSWORD,
        });
        const cookie = signedIn.headers.getSetCookie()[0]!.split(';')[0];
        const [last] = await db.select({ id: max(users.id) }).from(users);

        // The last person's slip can't be stored while their row is held, so the kill comes between batches.
        await db.transaction(async (tx) => {
          await tx.select().from(users).where(eq(users.id, last!.id!)).for('update');
          const calculating = post('/pay/run/calculate', { id }, cookie).catch(() => undefined);
          await eventually('the first slips', () => tx.$count(slips));
          const { pid } = service.process;
          for (const one of [pid!, ...descendantsOf(pid!)]) process.kill(one, 'SIGKILL');
          await Promise.all([calculating, service.exitCode]);
        });

        // Its jobs, by the real clock, may have swept away the sessions of the test's.
        pay.clerk = await server.signIn('pay-clerk');
        expect(await db.$count(slips)).toBe(250);
        const run = await pay.clerk.ok('GET /pay/run/get', { id });
        expect([run.state, run.totals, await shown()]).toEqual(['draft', undefined, []]);
        const [staged] = await db.select().from(slips).limit(1);
        expect((await pay.clerk.call('GET /pay/slip/get', { id: staged!.id })).errno).toBe(506);

        await pay.clerk.ok('POST /pay/run/calculate', { id });
        expect(await report()).toEqual(expected);
        expect([(await shown()).length, await db.$count(slips)]).toEqual([PEOPLE, PEOPLE]);
      } finally {
        await stop();
        await server.stop();
      }
    },
    START_TIMEOUT_MS,
  );
});
