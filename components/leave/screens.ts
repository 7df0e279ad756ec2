import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const leaveScreens: Screen[] = [
  {
    path: '/leave/apply',
    access: 'signedIn',
    tabQuery: ['from'],
    title: { zh: '请假', en: 'Ask for leave' },
    isSearchable: true,
    activeMenu: '/leave/mine',
    bundledOnly: true,
    component: dynamic(() => import('./ask-for-leave').then((module) => module.AskForLeave)),
  },
  {
    path: '/leave/mine',
    bundledOnly: true,
    component: dynamic(() => import('./leave-list').then((module) => module.MyLeave)),
  },
  {
    path: '/leave/records',
    bundledOnly: true,
    component: dynamic(() => import('./leave-list').then((module) => module.LeaveRecords)),
  },
  {
    path: '/leave/away',
    bundledOnly: true,
    component: dynamic(() => import('./away-calendar').then((module) => module.AwayCalendar)),
  },
  {
    path: '/leave/components/yearDaysInfo',
    bundledOnly: true,
    component: dynamic(() => import('./balance-list').then((module) => module.AnnualBalances)),
  },
  {
    path: '/leave/components/childCareDaysInfo',
    bundledOnly: true,
    component: dynamic(() => import('./balance-list').then((module) => module.ChildcareBalances)),
  },
  {
    path: '/leave/report',
    bundledOnly: true,
    component: dynamic(() => import('./report').then((module) => module.LeaveReport)),
  },
  {
    path: '/leave/settings',
    bundledOnly: true,
    component: dynamic(() => import('./settings').then((module) => module.LeaveSettings)),
  },
];
