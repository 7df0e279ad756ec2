import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const ENTRIES = '/organization/entries';

export const onboardingScreens: Screen[] = [
  {
    path: ENTRIES,
    bundledOnly: true,
    component: dynamic(() => import('./manage/entry-list').then((module) => module.EntryList)),
  },
  {
    path: `${ENTRIES}/{id}`,
    access: 'signedIn',
    title: { zh: '入职办理', en: 'New hire' },
    activeMenu: ENTRIES,
    bundledOnly: true,
    component: dynamic(() => import('./manage/entry-page').then((module) => module.EntryPage)),
  },
  {
    path: '/organization/trainee/editDays',
    bundledOnly: true,
    component: dynamic(() => import('./interns/intern-list').then((module) => module.InternList)),
  },
];
