import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const USES = '/approve/liucheng/stampOnlineAudit';

const outsideMenu = {
  access: 'signedIn',
  title: { zh: '用印申请', en: 'Use of a seal' },
  activeMenu: USES,
  bundledOnly: true,
} satisfies Partial<Screen>;

export const sealScreens: Screen[] = [
  {
    path: USES,
    bundledOnly: true,
    component: dynamic(() => import('./log').then((module) => module.Log)),
  },
  {
    ...outsideMenu,
    path: `${USES}/{id}`,
    component: dynamic(() => import('./request-page').then((module) => module.RequestPage)),
  },
  {
    ...outsideMenu,
    path: '/approve/components/stampOnline',
    aliases: ['/stampOnline'],
    tabQuery: ['from'],
    component: dynamic(() => import('./apply').then((module) => module.Apply)),
  },
  {
    path: '/approve/liucheng/stampManage',
    bundledOnly: true,
    component: dynamic(() => import('./manage/register').then((module) => module.Register)),
  },
  {
    path: '/approve/template/stampTemplateManage',
    bundledOnly: true,
    component: dynamic(() => import('./manage/templates').then((module) => module.Templates)),
  },
];
