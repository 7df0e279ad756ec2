import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const interviewScreens: Screen[] = [
  {
    path: '/job/candidates',
    bundledOnly: true,
    component: dynamic(() => import('./candidates').then((module) => module.Candidates)),
  },
  {
    path: '/job/openings',
    bundledOnly: true,
    component: dynamic(() =>
      import('./openings/opening-list').then((module) => module.OpeningList),
    ),
  },
  {
    path: '/job/mine',
    bundledOnly: true,
    component: dynamic(() => import('./my-interviews').then((module) => module.MyInterviews)),
  },
  {
    path: '/job/interviewerInfo',
    access: 'signedIn',
    tabQuery: ['id'],
    title: { zh: '面试', en: 'Interviews' },
    activeMenu: '/job/candidates',
    bundledOnly: true,
    component: dynamic(() =>
      import('./page/candidate-page').then((module) => module.CandidatePage),
    ),
  },
];
