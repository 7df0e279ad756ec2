import { defineMessages } from '@/lib/client/i18n';

export const logMessages = defineMessages({
  zh: {
    title: '审计日志',
    search: '搜索对象',
    time: '时间',
    user: '操作人',
    anyUser: '全部操作人',
    nobody: '（未登录）',
    action: '操作',
    target: '对象',
    changes: '变更',
    address: 'IP 地址',
    field: '字段',
    before: '变更前',
    after: '变更后',
  },
  en: {
    title: 'Audit log',
    search: 'Search targets',
    time: 'Time',
    user: 'Person',
    anyUser: 'Anyone',
    nobody: '(not signed in)',
    action: 'Action',
    target: 'Target',
    changes: 'Changes',
    address: 'IP address',
    field: 'Field',
    before: 'Before',
    after: 'After',
  },
});
