import { demoCaller } from '@/hrmserver/features/approvals/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { openNow } from './open';
import { findProbations } from './read';
import { probations } from './tables';

const SUMMARY = '入职以来熟悉了团队的流程，已能独立完成日常工作，并补充了两份操作说明。';

export async function addDemoProbations(services: Services): Promise<undefined> {
  const { db } = services;
  if (await readFact(db, 'demo:probation')) return;
  await writeFact(db, 'demo:probation', 'installed');
  const hr = await demoCaller(services, 'hr', 0);
  const { list } = await findProbations(hr, { view: 'current', page: 1, limit: 2 });
  for (const { id } of list.filter(({ endDate }) => endDate)) await openNow(hr, { userId: id });
  await db.update(probations).set({ summary: SUMMARY });
}
