import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const inMenu: Screen[] = [
  {
    path: '/pay/slips',
    component: dynamic(() => import('./slips/my-slips').then((module) => module.MySlips)),
  },
  {
    path: '/pay/runs',
    tabQuery: ['from'],
    component: dynamic(() => import('./runs/runs').then((module) => module.Runs)),
  },
  {
    path: '/pay/salaries',
    component: dynamic(() => import('./people/salaries').then((module) => module.Salaries)),
  },
  {
    path: '/pay/schemes',
    component: dynamic(() => import('./schemes/schemes').then((module) => module.Schemes)),
  },
  {
    path: '/pay/calculator',
    component: dynamic(() => import('./calculator/calculator').then((module) => module.Calculator)),
  },
  {
    path: '/pay/rates',
    component: dynamic(() => import('./rates/rates').then((module) => module.Rates)),
  },
];

const outsideMenu: Screen[] = [
  {
    path: '/pay/run/{id}',
    title: { zh: '工资批次', en: 'Payroll run' },
    activeMenu: '/pay/runs',
    component: dynamic(() => import('./runs/run-page').then((module) => module.RunPage)),
  },
  {
    path: '/pay/person/{id}',
    title: { zh: '薪资档案', en: 'Pay file' },
    activeMenu: '/pay/salaries',
    component: dynamic(() => import('./people/pay-file').then((module) => module.PayFilePage)),
  },
  {
    path: '/pay/scheme-user/scheme/{schemeId}',
    title: { zh: '方案人员', en: 'People on a scheme' },
    activeMenu: '/pay/schemes',
    component: dynamic(() => import('./schemes/members').then((module) => module.Members)),
  },
];

export const payScreens: Screen[] = [
  ...inMenu,
  ...outsideMenu.map((screen): Screen => ({ ...screen, access: 'signedIn' })),
].map((screen) => ({ ...screen, bundledOnly: true }));
