import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const accountScreens: Screen[] = [
  {
    path: '/system/user',
    bundledOnly: true,
    component: dynamic(() => import('./account-list').then((module) => module.AccountList)),
  },
];
