import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const LISTS = '/organization/checklists';

const outsideMenu = {
  access: 'signedIn',
  activeMenu: LISTS,
  bundledOnly: true,
} satisfies Partial<Screen>;

export const checklistScreens: Screen[] = [
  {
    path: LISTS,
    bundledOnly: true,
    component: dynamic(() => import('./checklist-list').then((module) => module.ChecklistList)),
  },
  {
    ...outsideMenu,
    path: `${LISTS}/{id}`,
    title: { zh: '清单', en: 'Checklist' },
    component: dynamic(() => import('./checklist-page').then((module) => module.ChecklistPage)),
  },
  {
    ...outsideMenu,
    path: '/organization/myTasks',
    title: { zh: '我的入离职事项', en: 'My checklist tasks' },
    isSearchable: true,
    component: dynamic(() => import('./task-lists').then((module) => module.MyTasks)),
  },
  {
    path: '/organization/checklistSteps',
    activeMenu: LISTS,
    bundledOnly: true,
    component: dynamic(() => import('./step-list').then((module) => module.StepList)),
  },
  {
    path: '/organization/trainee/itCheck',
    bundledOnly: true,
    component: dynamic(() => import('./task-lists').then((module) => module.InternChecks)),
  },
];
