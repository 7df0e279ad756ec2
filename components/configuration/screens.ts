import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const configurationScreens: Screen[] = [
  {
    path: '/system/config',
    component: dynamic(() => import('./config-list').then((module) => module.ConfigList)),
  },
];
