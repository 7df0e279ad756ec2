import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const homeScreens: Screen[] = [
  { path: '/index', component: dynamic(() => import('./home').then((module) => module.Home)) },
];
