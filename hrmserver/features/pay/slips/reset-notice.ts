import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import type { Hooks } from '@/hrmserver/platform/hooks';
import { tell } from '@/hrmserver/platform/messages/tell';
import { PAY_RUNS } from '@/lib/contract/pay-words';
import { slips } from '../tables';

/** Whoever sets a person's password can read that person's slips, so payroll hears of it. */
export const announceResetLink: Hooks['resetLinkMade'] = async (tx, caller, account) => {
  if ((await tx.$count(slips, eq(slips.userId, account.id))) === 0) return;
  const [by, owner] = [caller.user, account].map(({ name, loginName }) => `${name} (${loginName})`);
  await tell(tx, caller, await findPermitted(tx, PAY_RUNS), {
    key: `pay-reset:${randomUUID()}`,
    type: 'info',
    title: {
      zh: '有人为有工资条的账号生成了密码链接',
      en: 'A password link was made for someone with payslips',
    },
    content: {
      zh: `${by} 为 ${owner} 生成了链接。如有疑问，请向本人确认。`,
      en: `${by} made it for ${owner}. If in doubt, ask its owner.`,
    },
  });
};
