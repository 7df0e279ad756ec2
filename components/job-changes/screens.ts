import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const jobChangeScreens: Screen[] = [
  {
    path: '/organization/changes',
    bundledOnly: true,
    component: dynamic(() => import('./change-list').then((module) => module.ChangeList)),
  },
  {
    path: '/transfer/apply',
    access: 'signedIn',
    tabQuery: ['from'],
    title: { zh: '调动与晋升', en: 'Transfer or promotion' },
    bundledOnly: true,
    component: dynamic(() => import('./ask-transfer').then((module) => module.AskForTransfer)),
  },
  {
    path: '/leaving/apply',
    access: 'signedIn',
    tabQuery: ['from'],
    title: { zh: '离职申请', en: 'Leaving' },
    bundledOnly: true,
    component: dynamic(() => import('./ask-leaving').then((module) => module.AskToLeave)),
  },
  {
    path: '/jobChange/{changeId}',
    access: 'signedIn',
    title: { zh: '调动与离职', en: 'Transfers and leaving' },
    activeMenu: '/organization/changes',
    bundledOnly: true,
    component: dynamic(() => import('./change-page').then((module) => module.ChangePage)),
  },
];
