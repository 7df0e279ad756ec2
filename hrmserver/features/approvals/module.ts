import type { Module } from '@/hrmserver/platform/module';
import type { SearchSource } from '@/hrmserver/platform/search/source';
import { DESIGN_KINDS } from '@/lib/contract/approval-design';
import { CENTRE_PATH, MANAGE_REQUESTS } from '@/lib/contract/approvals';
import { managedAction } from './act';
import { approvalsChanged } from './announce';
import { FILE_FIELD, mayReadFile } from './attachments';
import { PLAIN_KINDS } from './built-in-kinds';
import { delegationActions, delegationRoutes } from './delegation-routes';
import { addDemoRequests } from './demo';
import { findRequests } from './find-requests';
import { approvalHandOver, followUpApprovals } from './follow-up';
import { kindActions, kindRoutes } from './kind-routes';
import { installKind } from './kinds';
import { requestRoutes } from './routes';

const TITLE = { zh: '审批', en: 'Approvals' };

const searchSource: SearchSource = {
  key: 'approvals',
  label: TITLE,
  icon: 'task',
  async find(caller, words, limit) {
    const { list } = await findRequests(caller, {
      view: 'involved',
      keyword: words.join(' '),
      page: 1,
      limit,
    });
    return list.map((row) => ({
      title: `${row.kindName} · ${row.applicantName}`,
      detail: row.summary,
      time: row.createDate,
      link: `${CENTRE_PATH}?id=${row.id}`,
    }));
  },
};

export const approvalsModule: Module = {
  routes: [...requestRoutes, ...kindRoutes, ...delegationRoutes],
  menus: [
    { key: 'approve', title: TITLE, path: 'approve', icon: 'task', sort: 130 },
    {
      key: 'approve.start',
      parent: 'approve',
      title: { zh: '发起申请', en: 'New request' },
      path: 'start',
      component: 'approve/start',
      icon: 'edit',
      sort: 10,
      forEveryone: true,
    },
    {
      key: 'approve.center',
      parent: 'approve',
      title: { zh: '审批中心', en: 'Approval centre' },
      path: 'center',
      component: 'approve/center',
      icon: 'form',
      sort: 20,
      forEveryone: true,
      buttons: [
        {
          permission: MANAGE_REQUESTS,
          title: {
            zh: '查看、改派、终止他人的申请',
            en: "Open, reassign and cancel others' requests",
          },
          roles: ['hr'],
        },
      ],
    },
    {
      key: 'approve.kinds',
      parent: 'approve',
      title: { zh: '流程设计', en: 'Forms and flows' },
      path: 'kinds',
      component: 'approve/kinds',
      icon: 'tree',
      sort: 90,
      permission: DESIGN_KINDS,
      roles: ['hr'],
    },
  ],
  auditActions: [...kindActions, ...delegationActions, managedAction],
  live: [approvalsChanged],
  jobs: [followUpApprovals],
  hooks: { mayReadFileOf: { [FILE_FIELD]: mayReadFile }, handOver: approvalHandOver, searchSource },
  async install(services) {
    for (const kind of PLAIN_KINDS) await installKind(services, kind);
  },
  demo: addDemoRequests,
};
