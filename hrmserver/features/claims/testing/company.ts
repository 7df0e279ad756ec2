import { eq } from 'drizzle-orm';
import { readSheet } from 'read-excel-file/node';
import { legalEntities, staffRecords } from '@/hrmserver/features/organisation/public';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer } from '@/hrmserver/testing/test-server';

export const ACCOUNT = '6200000000000005';

export type Company = Awaited<ReturnType<typeof startCompany>>;

/** A manager, two people in finance and two legal entities, with the steps that tests repeat. */
export async function startCompany() {
  const server = await startTestServer();
  const boss = await server.addUser('boss');
  const entities = await server.db
    .insert(legalEntities)
    .values([{ name: '北京公司', code: '91990000EXAMPLE001' }, { name: '上海公司' }])
    .returning();
  let [people, invoices] = [0, 0];

  const setAccount = (who: Client, account: string) =>
    server.db
      .update(staffRecords)
      .set({ bankAccount: account && server.services.cipher.encrypt(account) })
      .where(eq(staffRecords.userId, who.id));

  async function hire(roles = ['staff'], record = {}, name = `person${++people}`) {
    const who = await server.addUser(name, roles, { managerId: boss.id });
    const entityId = entities[0]!.id;
    await server.db
      .insert(staffRecords)
      .values({ userId: who.id, entityId, bankName: '示例银行', ...record });
    await setAccount(who, ACCOUNT);
    return who;
  }
  const [finance, cashier] = [
    await hire(['finance'], {}, 'finance'),
    await hire(['finance'], {}, 'cashier'),
  ];
  const { list } = await boss.ok('GET /claimCategory/page');
  const category = Object.fromEntries(list.map((one: any) => [one.name, one]));

  async function line(who: Client, amount: string, more = {}) {
    const { url } = await who.ok('POST /storage', formOf({ '发票.pdf': `for ${amount}` }));
    const invoiceNo = `26992${String(++invoices).padStart(15, '0')}`;
    return {
      categoryId: category['交通'].id,
      day: '2026-03-01',
      amount,
      invoiceNo,
      files: [{ url }],
      ...more,
    };
  }
  const submit = (who: Client, lines: object[], more = {}) =>
    who.call('POST /claim/submit', { title: '出差', lines, ...more });
  const taskOf = async (by: Client, id: number) =>
    (await by.ok('GET /approval/get', { id })).taskId;
  const act = async (by: Client, id: number, action = 'approve') =>
    by.ok('POST /approval/decide', { taskId: await taskOf(by, id), action, comment: '好' });

  /** By whoever it waits for, to its end. */
  async function approve(id: number) {
    for (;;) {
      const [name] = (await finance.ok('GET /approval/get', { id })).waitingFor;
      if (!name) return id;
      await act({ boss, finance, cashier }[name as 'boss'] ?? (await server.signIn('admin')), id);
    }
  }
  async function claim(who: Client, amount: string, more = {}): Promise<number> {
    const lines = [await line(who, amount)];
    return (await who.ok('POST /claim/submit', { title: '出差', lines, ...more })).id;
  }
  const batch = async (...ids: number[]) =>
    (await cashier.ok('POST /claimBatch/create', { ids })).ids[0];
  async function pay(...ids: number[]) {
    const id = await batch(...ids);
    await cashier.ok('POST /claimBatch/confirm', { id, paidOn: server.services.clock.today() });
    return id;
  }
  async function advance(who: Client, amount: string): Promise<number> {
    const { id } = await who.ok('POST /claim/advance', {
      title: '备用金',
      amount,
      dueDate: '2026-03-31',
    });
    await pay(await approve(id));
    return id;
  }
  const read = (id: number) => finance.ok('GET /claim/get', { id });
  const sheet = async (route: string, fields: object, by = cashier) =>
    readSheet(Buffer.from(await (await by.send(route, fields)).arrayBuffer()));

  return {
    ...{ server, boss, finance, cashier, entities, category },
    ...{
      hire,
      setAccount,
      line,
      submit,
      taskOf,
      act,
      approve,
      claim,
      batch,
      pay,
      advance,
      read,
      sheet,
    },
  };
}
