import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const menuClickScreens: Screen[] = [
  {
    path: '/tpMenu/index',
    access: 'signedIn',
    isSearchable: true,
    title: { zh: '外部系统点击记录', en: 'Clicks on other systems' },
    component: dynamic(() => import('./clicks').then((module) => module.Clicks)),
  },
];
