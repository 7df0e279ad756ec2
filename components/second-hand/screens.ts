import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const secondHandScreens: Screen[] = [
  {
    path: '/approve/secondHandProcessing/components/secondItemMange',
    access: 'signedIn',
    tabQuery: ['item', 'from'],
    title: { zh: '二手物品', en: 'Second-hand items' },
    isSearchable: true,
    bundledOnly: true,
    component: dynamic(() => import('./goods').then((module) => module.Goods)),
  },
  {
    path: '/approve/secondHandProcessing/orders',
    access: 'signedIn',
    title: { zh: '二手物品申购', en: 'Second-hand sales' },
    bundledOnly: true,
    component: dynamic(() => import('./order-list').then((module) => module.OrderList)),
  },
];
