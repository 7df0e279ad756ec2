import { eq } from 'drizzle-orm';
import { demoCaller, demoDecision } from '@/hrmserver/features/approvals/public';
import { ranks } from '@/hrmserver/features/organisation/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { askForTransfer, askToLeave } from './ask';

const UNCHANGED = { deptId: null, managerId: null, postId: null, rankId: null, choices: {} };

export async function addDemoChanges(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:job-changes')) return;
  await writeFact(db, 'demo:job-changes', 'installed');
  const person = async (login: string): Promise<typeof users.$inferSelect> =>
    only(await db.select().from(users).where(eq(users.loginName, login)));
  const approve = async (id: number, hoursAgo: number, ...logins: string[]): Promise<void> => {
    for (const [at, login] of logins.entries())
      await demoDecision(await demoCaller(services, login, hoursAgo - at), id, 'approve', '');
  };

  const head = await person('fan.chenguang');
  const moved = await askForTransfer(await demoCaller(services, 'manager', 120), {
    ...UNCHANGED,
    userId: (await person('yun.shuying')).id,
    type: 'transfer',
    day: dayAfter(clock.today(), 14),
    deptId: head.deptId,
    managerId: head.id,
    reason: '应用组新项目需要熟悉平台接口的同事，本人同意',
  });
  await approve(moved, 100, 'yu.songtao', 'hr');

  const promoted = await askForTransfer(await demoCaller(services, 'manager', 26), {
    ...UNCHANGED,
    userId: (await person('fang.mangzhong')).id,
    type: 'promotion',
    day: dayAfter(clock.today(), 20),
    rankId: only(await db.select().from(ranks).where(eq(ranks.name, 'M1 经理'))).id,
    reason: '带领自动化测试小组满一年',
  });
  await approve(promoted, 22, 'hua.lixia');

  const leaver = await demoCaller(services, 'bi.hechi', 28);
  const resigned = await askToLeave(leaver, {
    userId: leaver.user.id,
    leaveDate: dayAfter(clock.today(), 21),
    leaveReason: 'resigned',
    successorId: (await person('luo.yanyu')).id,
    reason: '回家乡发展，手头客户已整理成清单',
    choices: {},
  });
  await approve(resigned, 24, 'yin.jiangnan');
}
