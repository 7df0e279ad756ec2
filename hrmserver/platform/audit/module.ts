import type { Module } from '../module';
import { ACCESS_LOG, accessLogRoutes } from './access-log';
import { AUDIT_LOG, auditLogRoutes } from './audit-log';
import { logExportedAction } from './export-log';
import { clearOldLogs, retentionChangedAction, retentionRoutes } from './retention';
import { SIGN_IN_LOG, signInLogRoutes } from './sign-in-log';

const EXPORT = { zh: '导出', en: 'Export' };

export const auditModule: Module = {
  routes: [...signInLogRoutes, ...accessLogRoutes, ...auditLogRoutes, ...retentionRoutes],
  auditActions: [logExportedAction, retentionChangedAction],
  jobs: [clearOldLogs],
  menus: [
    {
      key: 'system.loginLog',
      parent: 'system',
      title: SIGN_IN_LOG,
      path: 'loginLog',
      component: 'system/loginLog',
      icon: 'login',
      sort: 86,
      permission: 'system:loginLog:list',
      roles: ['it'],
      buttons: [{ permission: 'system:loginLog:export', title: EXPORT, roles: ['it'] }],
    },
    {
      key: 'system.operLog',
      parent: 'system',
      title: ACCESS_LOG,
      path: 'operLog',
      component: 'system/operLog',
      icon: 'eye',
      sort: 88,
      permission: 'system:operLog:list',
      roles: ['it'],
      buttons: [{ permission: 'system:operLog:export', title: EXPORT, roles: ['it'] }],
    },
    {
      key: 'system.audit',
      parent: 'system',
      title: AUDIT_LOG,
      path: 'audit',
      component: 'system/audit',
      icon: 'log',
      sort: 90,
      permission: 'system:audit:list',
      buttons: [
        { permission: 'system:audit:export', title: EXPORT },
        {
          permission: 'system:log:retention',
          title: { zh: '设置各日志的保留期限', en: 'Set how long logs are kept' },
        },
      ],
    },
  ],
};
