import { eq } from 'drizzle-orm';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import type { Module } from '@/hrmserver/platform/module';
import { REPORT_LEAVE } from '@/lib/contract/leave';
import { BALANCE_TEMPLATE, MANAGE_LEAVE } from '@/lib/contract/leave-balances';
import { SET_UP_LEAVE } from '@/lib/contract/leave-settings';
import { inGroupsOf, PEOPLE_AT_A_TIME, settleAccounts } from './accounts';
import { adjusted, balanceRoutes } from './balance-routes';
import { installLeave, LEAVE } from './built-in';
import { cancelled, leaveHandOver } from './cancel';
import { addDemoLeave } from './demo';
import { balanceTemplate, importRoute } from './import-balances';
import { decideLeave, recountLeave } from './outcome';
import { reportRoutes } from './report-routes';
import { requestRoutes } from './request-routes';
import { settingsActions, settingsRoutes } from './settings-routes';

/** An account is also settled whenever it is used. This dates the entries of those that are not. */
export const settleLeave: Job = {
  name: 'settle-leave',
  title: { zh: '结算假期余额', en: 'Settle leave balances' },
  cron: '10 0 * * *',
  async run(services) {
    const { db, clock, stopping } = services;
    const today = clock.today();
    if ((await readFact(db, 'leave:settled')) === today) return;
    const people = await db.select({ id: users.id }).from(users).where(eq(users.status, 'active'));
    for (const some of inGroupsOf(PEOPLE_AT_A_TIME, people)) {
      if (stopping.aborted) return;
      await settleAccounts(
        services,
        some.map(({ id }) => id),
      );
    }
    await writeFact(db, 'leave:settled', today);
  },
};

type Entry = NonNullable<Module['menus']>[number];

const page = (
  path: string,
  sort: number,
  icon: string,
  title: Entry['title'],
  permission?: string,
): Entry => ({
  key: `leave.${path.replace('components/', '')}`,
  parent: 'leave',
  component: `leave/${path}`,
  ...{ path, sort, icon, title },
  ...(permission ? { permission, roles: ['hr'] } : { forEveryone: true }),
});

export const leaveModule: Module = {
  routes: [...requestRoutes, ...balanceRoutes, importRoute, ...reportRoutes, ...settingsRoutes],
  menus: [
    { key: 'leave', title: { zh: '假期', en: 'Leave' }, path: 'leave', icon: 'travel', sort: 135 },
    page('mine', 10, 'time', { zh: '我的假期', en: 'My leave' }),
    page('away', 20, 'calendar', { zh: '团队日历', en: 'Team calendar' }),
    page('records', 30, 'form', { zh: '请假记录', en: 'Leave records' }, MANAGE_LEAVE),
    page(
      'components/yearDaysInfo',
      40,
      'badge',
      { zh: '年假余额', en: 'Annual leave' },
      MANAGE_LEAVE,
    ),
    page(
      'components/childCareDaysInfo',
      50,
      'gift',
      { zh: '育儿假余额', en: 'Childcare leave' },
      MANAGE_LEAVE,
    ),
    page('report', 60, 'chart', { zh: '请假月报', en: 'Monthly report' }, REPORT_LEAVE),
    page('settings', 70, 'config', { zh: '假期设置', en: 'Types and policy' }, SET_UP_LEAVE),
  ],
  auditActions: [cancelled, adjusted, ...settingsActions],
  jobs: [settleLeave],
  hooks: {
    approvalEnded: { [LEAVE]: decideLeave },
    handOver: leaveHandOver,
    calendarChanged: recountLeave,
    importTemplates: { [BALANCE_TEMPLATE]: balanceTemplate },
  },
  install: installLeave,
  demo: addDemoLeave,
};
