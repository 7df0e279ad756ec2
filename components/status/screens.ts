import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const statusScreens: Screen[] = [
  {
    path: '/system/status',
    bundledOnly: true,
    component: dynamic(() => import('./status').then((module) => module.Status)),
  },
];
