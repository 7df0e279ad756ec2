import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const diskScreens: Screen[] = [
  {
    path: '/disk/list',
    component: dynamic(() => import('./disk-screen').then((module) => module.DiskScreen)),
    bundledOnly: true,
  },
];
