import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { Module } from '@/hrmserver/platform/module';
import { addDemoNotices } from './demo';
import { noticeActions, noticeRoutes } from './routes';

export const noticesModule: Module = {
  routes: noticeRoutes,
  menus: [
    editedPage('system:notice', {
      parent: 'system',
      path: 'notice',
      title: { zh: '通知公告', en: 'Notices' },
      sort: 48,
      roles: ['hr'],
    }),
  ],
  auditActions: Object.values(noticeActions),
  demo: addDemoNotices,
};
