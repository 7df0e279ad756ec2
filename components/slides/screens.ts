import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const slideScreens: Screen[] = [
  {
    path: '/system/slides',
    component: dynamic(() => import('./slide-list').then((module) => module.SlideList)),
  },
];
