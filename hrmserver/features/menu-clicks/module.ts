import { clearExpired } from '@/hrmserver/platform/audit/retention';
import type { Job } from '@/hrmserver/platform/jobs';
import type { Module } from '@/hrmserver/platform/module';
import { CLICKS_PERMISSION } from '@/lib/contract/menu-clicks';
import { addClicksDemo } from './demo';
import { CLICK_LOG, clickRoutes } from './routes';
import { menuClicks } from './tables';

export const clearOldClicks: Job = {
  name: 'clear-old-clicks',
  title: { zh: '清理菜单点击记录', en: 'Clear old menu clicks' },
  cron: '25 2 * * *',
  run: (services) => clearExpired(services, 'access', menuClicks),
};

export const menuClicksModule: Module = {
  routes: clickRoutes,
  jobs: [clearOldClicks],
  // The access log and the search lead to the screen. The entry is here to carry the permission.
  menus: [
    {
      key: 'system.clicks',
      parent: 'system',
      title: CLICK_LOG,
      path: '/tpMenu/index',
      component: 'tpMenu/index',
      icon: 'click',
      sort: 89,
      hidden: true,
      permission: CLICKS_PERMISSION,
      roles: ['it'],
    },
  ],
  demo: addClicksDemo,
};
