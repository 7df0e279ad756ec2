import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const OKR = '/organization/okr';

export const okrScreens: Screen[] = [
  {
    path: OKR,
    bundledOnly: true,
    component: dynamic(() => import('./okr-page').then((module) => module.OkrPage)),
  },
  {
    path: '/batchEditKrSpeed',
    access: 'signedIn',
    activeMenu: OKR,
    title: { zh: '更新进度', en: 'Update progress' },
    bundledOnly: true,
    component: dynamic(() => import('./batch').then((module) => module.BatchUpdate)),
  },
];
