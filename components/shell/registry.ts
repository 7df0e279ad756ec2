import dynamic from 'next/dynamic';
import { homeScreens } from '@/components/home/screens';
import { mailScreens } from '@/components/mail/screens';
import { sessionScreens } from '@/components/session/screens';
import type { Screen } from '@/components/ui/screen';
import { NOT_FOUND, NOT_YOURS } from './routing';

/** Every screen of the console. A feature joins by adding its list here. */
export const SCREENS: Screen[] = [
  ...homeScreens,
  ...sessionScreens,
  ...mailScreens,
  {
    path: NOT_FOUND,
    access: 'signedIn',
    title: { zh: '页面不存在', en: 'Page not found' },
    component: dynamic(() => import('./dead-ends').then((module) => module.NotFound)),
  },
  {
    path: NOT_YOURS,
    access: 'signedIn',
    title: { zh: '无权访问', en: 'No access' },
    component: dynamic(() => import('./dead-ends').then((module) => module.NotYours)),
  },
];
