import { expect } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { sampleSeal } from '@/hrmserver/demo/sample-seal';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer } from '@/hrmserver/testing/test-server';
import { approve, draft } from './steps';

const LOGINS = ['admin', 'boss', 'hr', 'clerk', 'keeper'] as const;

/** `hr` sees wages and `clerk` does not. `boss` manages everyone, and `keeper` keeps the seal. */
export async function startCompany() {
  const server = await startTestServer();
  const managerId = (await server.addUser('boss')).id;
  await server.addUser('hr', ['staff', 'hr', 'wages'], { managerId });
  await server.addUser('clerk', ['staff', 'hr'], { managerId });
  await server.addUser('keeper');
  const as = {} as Record<(typeof LOGINS)[number], Client>;
  const signInAll = async () => {
    for (const login of LOGINS) as[login] = await server.signIn(login);
  };
  await signInAll();
  const entityId = (await as.hr.ok('POST /sysLegalEntity/create', { name: '示例科技有限公司' })).id;
  const postId = (await as.hr.ok('POST /sysPost/create', { name: '工程师' })).id;
  const [department] = await server.db.insert(departments).values({ name: '研发部' }).returning();
  const seal = {
    name: '公章',
    kind: 'official',
    keeperIds: [as.keeper.id],
    widthMm: 40,
    heightMm: 40,
  };
  const sealId = (await as.admin.ok('POST /seal/create', seal)).id;
  await as.admin.ok(
    'POST /seal/picture',
    formOf({ 'a.png': await sampleSeal('示例科技', '') }, { id: String(sealId) }),
  );
  let count = 0;

  const company = {
    ...{ server, as, entityId, postId, sealId },
    deptId: department!.id,
    async setTime(time: string) {
      const { clock } = server.services;
      server.advance(clock.startOf(time).getTime() - clock.now().getTime());
      await signInAll();
    },
    async hire(name = '张喆', record: object = {}) {
      const login = `p${++count}`;
      const person = await server.addUser(login, ['staff'], { deptId: department!.id, managerId });
      await server.db
        .update(users)
        .set({ name, staffNo: `00${count}` })
        .where(eq(users.id, person.id));
      const email = `${login}@home.test`;
      await server.db.insert(staffRecords).values({
        ...{ entityId, postId, userId: person.id, personalEmail: email },
        ...{
          hireDate: '2026-03-01',
          workplace: '北京',
          address: '示例路 1 号',
          mobile: '19900000001',
        },
        idNumber: server.services.cipher.encrypt('11010519491231002X'),
        ...record,
      });
      return Object.assign(person, { login, email });
    },
    read: (id: number, by = as.hr) => by.ok('GET /contract/get', { id }),
    labour: (userId: number, changes: object = {}) =>
      draft(as.hr, { userId }, { wage: '20000', ...changes }),
    submit: (id: number, by = as.hr) => by.call('POST /contract/submit', { id }),
    async approved(id: number) {
      const { errmsg, data } = await company.submit(id);
      expect(errmsg).toBe('OK');
      await approve(as.boss, data.requestId);
      return data.requestId as number;
    },
    async onPaper(id: number) {
      await company.approved(id);
      const { url } = await as.hr.ok('POST /storage', formOf({ '扫描件.pdf': '%PDF-' }));
      await as.hr.ok('POST /contract/scans', { id, urls: [url] });
      return id;
    },
    import: (csv: string | Buffer, fields = {}, by = as.hr) =>
      by.call('POST /contract/import', formOf({ '合同.csv': csv }, fields)),
    /** Resolves to the id of the last. */
    async imported(person: { login: string }, ...terms: [string, string][]): Promise<number> {
      const rows = terms.map(([first, last]) => `${person.login},${first},${last},20000`);
      expect(
        (await company.import(['登录名,开始日期,结束日期,月薪', ...rows].join('\n'))).errmsg,
      ).toBe('OK');
      return (await as.hr.ok('GET /contract/page')).list[0].id;
    },
    bytesAt: async (by: Client, url: string) =>
      Buffer.from(await (await by.fetch(url)).arrayBuffer()),
  };
  return company;
}

export type Company = Awaited<ReturnType<typeof startCompany>>;
