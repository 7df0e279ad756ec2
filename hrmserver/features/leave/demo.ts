import { demoCaller, demoDecision } from '@/hrmserver/features/approvals/public';
import { findMissingYear, findWorkdays } from '@/hrmserver/features/calendar/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { requestLeave } from '@/lib/contract/leave';
import { askForLeave, quote } from './ask';
import { leaveTypes } from './tables';

/** `from` counts workdays from a week ago. */
const LISTED = [
  { by: 'staff', type: 'annual', from: 1, days: 2, reason: '回老家探亲', isApproved: true },
  { by: 'zou.mingxi', type: 'sick', from: 2, days: 1, reason: '感冒发烧', isApproved: true },
  { by: 'xie.yunfan', type: 'personal', from: 4, days: 1, reason: '办理证件', isApproved: true },
  { by: 'xie.yunfan', type: 'annual', from: 7, days: 2, reason: '家庭旅行', isApproved: true },
  { by: 'zou.mingxi', type: 'annual', from: 9, days: 1, reason: '参加同学婚礼', isApproved: false },
];

export async function addDemoLeave(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:leave')) return;
  await writeFact(db, 'demo:leave', 'installed');
  const [first, last] = [dayAfter(clock.today(), -7), dayAfter(clock.today(), 30)];
  if (await findMissingYear(db, Number(first.slice(0, 4)), Number(last.slice(0, 4)))) return;
  const workdays = await findWorkdays(db, first, last);
  const types = await db.select().from(leaveTypes);
  for (const { by, type, from, days, reason, isApproved } of LISTED) {
    const hoursAgo = isApproved ? 200 : 5;
    const applicant = await demoCaller(services, by, hoursAgo);
    const form = requestLeave.request.parse({
      typeId: types.find(({ key }) => key === type)?.id,
      firstDay: workdays[from],
      lastDay: workdays[from + days - 1],
      reason,
    });
    // What the demo's people are due depends on the date.
    if ((await quote(applicant, form)).fault) continue;
    const id = await askForLeave(applicant, form);
    if (isApproved)
      await demoDecision(await demoCaller(services, 'manager', hoursAgo - 2), id, 'approve', '');
  }
}
