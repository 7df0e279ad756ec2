import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const systemScreens: Screen[] = [
  {
    path: '/system/systems',
    component: dynamic(() => import('./system-list').then((module) => module.SystemList)),
  },
];
