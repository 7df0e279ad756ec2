import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const payScreens: Screen[] = [
  {
    path: '/pay/calculator',
    bundledOnly: true,
    component: dynamic(() => import('./calculator/calculator').then((module) => module.Calculator)),
  },
  {
    path: '/pay/rates',
    bundledOnly: true,
    component: dynamic(() => import('./rates/rates').then((module) => module.Rates)),
  },
];
