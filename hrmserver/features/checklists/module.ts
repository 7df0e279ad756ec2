import type { Module } from '@/hrmserver/platform/module';
import { CHECK_INTERNS, EDIT_CHECKLIST_STEPS, MANAGE_CHECKLISTS } from '@/lib/contract/checklists';
import { checklistsHandOver, remindOfTasks } from './news';
import { checklistRoutes, reopenedAction } from './routes';
import { installSteps, stepActions, stepRoutes } from './steps';

export const checklistsModule: Module = {
  routes: [...checklistRoutes, ...stepRoutes],
  menus: [
    {
      key: 'organization.checklists',
      parent: 'organization',
      title: { zh: '入离职清单', en: 'Checklists' },
      path: 'checklists',
      component: 'organization/checklists',
      icon: 'task',
      sort: 34,
      permission: MANAGE_CHECKLISTS,
      roles: ['hr'],
    },
    {
      key: 'organization.checklistSteps',
      parent: 'organization',
      title: { zh: '清单模板', en: 'Checklist templates' },
      path: 'checklistSteps',
      component: 'organization/checklistSteps',
      icon: 'template',
      sort: 35,
      hidden: true,
      permission: EDIT_CHECKLIST_STEPS,
      roles: ['hr'],
    },
    {
      key: 'organization.itCheck',
      parent: 'organization',
      title: { zh: '实习生 IT 确认', en: "Interns: IT's sign-off" },
      path: 'trainee/itCheck',
      component: 'organization/trainee/itCheck',
      icon: 'task',
      sort: 38,
      permission: CHECK_INTERNS,
      roles: ['it'],
    },
  ],
  auditActions: [reopenedAction, ...Object.values(stepActions)],
  jobs: [remindOfTasks],
  hooks: { handOver: checklistsHandOver },
  install: installSteps,
};
