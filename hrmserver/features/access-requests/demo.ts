import { demoCaller } from '@/hrmserver/features/approvals/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { askForAccess } from './ask';
import { findOptions, targetOf } from './options';

export async function addDemoAccess(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:access')) return;
  await writeFact(db, 'demo:access', 'installed');
  const applicant = await demoCaller(services, 'xie.yunfan', 2);
  const system = (await findOptions(applicant)).find(({ kind }) => kind === 'system');
  if (!system) return;
  const form = {
    target: targetOf(system),
    lastDay: dayAfter(clock.today(), 90),
    reason: '分析新版本的留存数据',
  };
  await askForAccess(applicant, { ...form, choices: {} });
}
