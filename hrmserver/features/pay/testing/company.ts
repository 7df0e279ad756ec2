import { eq } from 'drizzle-orm';
import readExcelFile from 'read-excel-file/node';
import { legalEntities, staffRecords } from '@/hrmserver/features/organisation/public';
import { users } from '@/hrmserver/platform/identity/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import type { TestServer } from '@/hrmserver/testing/test-server';
import { BEIJING } from '../presets';

export const ACCOUNT = '6200000000000005';

export type Company = Awaited<ReturnType<typeof setUpPayroll>>;

/** A clerk, an approver and Beijing's rates from 2025 on, with the steps that tests repeat. */
export async function setUpPayroll(server: TestServer) {
  const { db } = server;
  const clerk = await server.addUser('pay-clerk', ['staff', 'payroll']);
  const approver = await server.addUser('pay-approver', ['staff', 'payApprover']);
  const boss = await server.addUser('pay-boss', ['staff', 'manager']);
  const profile = { ...BEIJING, city: '北京', month: '2025-01', isConfirmed: true };
  await clerk.ok('POST /pay/city/create', profile);
  const { list } = await clerk.ok('GET /pay/item/page');
  const item = Object.fromEntries(list.map(({ key, id }: any) => [key, id]));
  const [monthly, daily] = (await clerk.ok('GET /pay/scheme/page')).list;
  let count = 0;

  /** Each test has an employer to itself, as one has a single run open at a time. */
  async function employer() {
    const [entity] = await db
      .insert(legalEntities)
      .values({ name: `公司${++count}` })
      .returning();
    const entityId = entity!.id;

    /** With a `salary`, or with null for none. They can sign in only if `signsIn`, as that is slow. */
    async function hire(
      salary: object | null,
      record: any = {},
      scheme = monthly,
      signsIn = false,
    ) {
      const name = `worker${++count}`;
      const who = signsIn
        ? await server.addUser(name, ['staff'], { managerId: boss.id })
        : ((
            await db
              .insert(users)
              .values({ loginName: name, name, createdAt: new Date(0) })
              .returning()
          )[0] as any);
      const { cipher } = server.services;
      const staffNo = String(count).padStart(5, '0');
      await db.update(users).set({ staffNo }).where(eq(users.id, who.id));
      await db.insert(staffRecords).values({
        ...{
          userId: who.id,
          entityId,
          hireDate: '2020-01-01',
          workplace: '北京',
          idType: 'passport',
        },
        ...{
          bankName: '示例银行',
          bankAccount: cipher.encrypt(ACCOUNT),
          idNumber: cipher.encrypt(`E${staffNo}`),
        },
        ...record,
      });
      const fromDate = record.hireDate ?? '2020-01-01';
      if (scheme)
        await clerk.ok(`POST /pay/scheme-user/scheme/${scheme.id}`, {
          userIds: [who.id],
          fromDate,
        });
      if (salary) await setSalary(who, { fromDate, ...salary });
      return Object.assign(who as Client, { login: name, staffNo });
    }
    const setSalary = (who: Client, salary: object) =>
      clerk.ok('POST /pay/salary/save', { userId: who.id, entityId, ...salary });
    const begin = async (month: string, more = {}): Promise<number> =>
      (await clerk.ok('POST /pay/run/create', { entityId, month, payDate: `${month}-28`, ...more }))
        .id;
    return { entityId, hire, setSalary, begin };
  }

  const calculate = (id: number) => clerk.ok('POST /pay/run/calculate', { id });
  const enter = (id: number, who: Client, values: object, more = {}) =>
    clerk.ok('PUT /pay/run/entry', { id, userId: who.id, values, ...more });
  const decide = async (by: Client, id: number, action = 'approve') =>
    by.call('POST /approval/decide', {
      taskId: (await by.ok('GET /approval/get', { id })).taskId,
      action,
      comment: '好',
    });
  async function submit(id: number): Promise<number> {
    await calculate(id);
    return (await clerk.ok('POST /pay/run/submit', { id })).requestId;
  }
  async function lock(id: number) {
    await decide(approver, await submit(id));
    return id;
  }
  async function publish(id: number) {
    await clerk.ok('POST /pay/run/pay', { id, paidOn: server.services.clock.today() });
    await clerk.ok('POST /pay/run/publish', { id });
  }
  async function slipOf(id: number, who: Client) {
    const { list: people } = await clerk.ok('GET /pay/run/people', { id, limit: 1000 });
    const slip = people.find((one: any) => one.id === who.id)?.slip;
    return slip && clerk.ok('GET /pay/slip/get', { id: slip.id });
  }
  /** By kind: each person's id, or what is said of the run. */
  async function checksOf(id: number) {
    const { checks } = await clerk.ok('GET /pay/run/report', { id });
    return Object.fromEntries(
      checks.map(({ kind, list: named }: any) => [
        kind,
        named.map(({ userId, detail }: any) => [userId, detail].filter(Boolean).join(' ')),
      ]),
    );
  }
  async function workbook(route: string, id: number, by = clerk) {
    const bytes = Buffer.from(await (await by.send(route, { id })).arrayBuffer());
    return (await readExcelFile(bytes, { parseNumber: (text) => text })).map(
      ({ data }) => data as string[][],
    );
  }
  const upload = (route: string, csv: string, fields = {}) =>
    clerk.call(route, formOf({ 'pay.csv': csv }, fields));

  return {
    ...{ server, clerk, approver, boss, item, monthly, daily, employer },
    ...{ calculate, enter, decide, submit, lock, publish, slipOf, checksOf, workbook, upload },
  };
}

/** A slip's lines by name, less the company's. */
export const amountsOf = (slip: any) =>
  Object.fromEntries(
    slip.lines
      .filter(({ type }: any) => type !== 'employer')
      .map(({ name, amount }: any) => [name, amount]),
  );
