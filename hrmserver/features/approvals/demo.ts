import { eq } from 'drizzle-orm';
import { findEnabledRolesOf, rightsOf } from '@/hrmserver/platform/access/roles';
import { Clock, HOUR } from '@/hrmserver/platform/clock';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { actOnTask } from './act';
import { quietly } from './announce';
import { findKindId } from './kinds';
import { readRequest } from './read-request';
import type { Decision } from './rules/actions';
import { submit } from './submit';

interface Listed {
  by: string;
  kind: string;
  hoursAgo: number;
  values: Record<string, unknown>;
  then?: [login: string, action: Decision['action'], comment: string][];
}

function listedOn(today: string): Listed[] {
  const trip = (
    place: string,
    inDays: number,
    reason: string,
    ...amounts: string[]
  ): Listed['values'] => ({
    place,
    reason,
    first: dayAfter(today, inDays),
    days: '3',
    costs: amounts.map((amount, at) => ({ item: ['交通', '住宿', '会务费'][at], amount })),
  });
  const overtime = (inDays: number, reason: string): Listed['values'] => ({
    day: dayAfter(today, inDays),
    hours: '3',
    reason,
  });
  return [
    {
      by: 'staff',
      kind: 'overtime',
      hoursAgo: 220,
      values: overtime(-9, '版本发布值守'),
      then: [['manager', 'approve', '辛苦了']],
    },
    {
      by: 'staff',
      kind: 'trip',
      hoursAgo: 50,
      values: trip('杭州', 12, '客户现场联调', '1260', '900'),
      then: [['manager', 'return', '请补充联调的具体安排']],
    },
    {
      by: 'zou.mingxi',
      kind: 'overtime',
      hoursAgo: 30,
      values: overtime(2, '整理文档'),
      then: [['manager', 'reject', '文档可以在工作时间完成']],
    },
    {
      by: 'xie.yunfan',
      kind: 'trip',
      hoursAgo: 6,
      values: trip('深圳', 20, '参加行业技术大会', '3200', '1500', '2800'),
      then: [['manager', 'approve', '']],
    },
    {
      by: 'zou.mingxi',
      kind: 'trip',
      hoursAgo: 4,
      values: trip('南京', 8, '校园招聘宣讲', '886.5', '700'),
    },
    { by: 'staff', kind: 'overtime', hoursAgo: 3, values: overtime(1, '数据库迁移演练') },
  ];
}

/** A demo account as a caller, some hours ago. Nobody is told of what it does. */
export async function demoCaller(
  services: Services,
  loginName: string,
  hoursAgo: number,
): Promise<SignedIn> {
  const account = only(
    await services.db.select().from(users).where(eq(users.loginName, loginName)),
  );
  const roles = await findEnabledRolesOf(services.db, account.id);
  const clock = new Clock(services.clock.timeZone, () => services.clock.after(-hoursAgo * HOUR));
  return quietly<SignedIn>({
    ...services,
    clock,
    locale: 'zh',
    address: '',
    user: { ...account, sessionId: 0, roles, ...rightsOf(roles) },
  });
}

export async function demoDecision(
  approver: SignedIn,
  id: number,
  action: Decision['action'],
  comment: string,
): Promise<void> {
  const { taskId = 0 } = await readRequest(approver, id);
  await actOnTask(approver, { taskId, action, comment });
}

export async function addDemoRequests(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:approvals')) return;
  await writeFact(db, 'demo:approvals', 'installed');
  for (const { by, kind, hoursAgo, values, then = [] } of listedOn(clock.today())) {
    const id = await submit(await demoCaller(services, by, hoursAgo), {
      kindId: await findKindId(db, kind),
      values,
      choices: {},
    });
    for (const [login, action, comment] of then)
      await demoDecision(await demoCaller(services, login, hoursAgo - 2), id, action, comment);
  }
}
