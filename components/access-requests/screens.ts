import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const accessScreens: Screen[] = [
  {
    path: '/approve/access',
    aliases: ['/rbacAudit/{detailedId}'],
    access: 'signedIn',
    title: { zh: '限期权限', en: 'Requested access' },
    bundledOnly: true,
    component: dynamic(() => import('./grant-list').then((module) => module.GrantList)),
  },
  {
    path: '/approve/access/apply',
    access: 'signedIn',
    tabQuery: ['from'],
    title: { zh: '权限申请', en: 'Access request' },
    activeMenu: '/approve/start',
    bundledOnly: true,
    component: dynamic(() => import('./ask-for-access').then((module) => module.AskForAccess)),
  },
];
