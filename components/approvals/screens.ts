import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';
import { useTodoBadge } from './queries';

export const approvalScreens: Screen[] = [
  {
    path: '/approve/start',
    bundledOnly: true,
    component: dynamic(() => import('./apply/start').then((module) => module.Start)),
  },
  {
    path: '/approve/apply/{kindId}',
    access: 'signedIn',
    title: { zh: '审批', en: 'Approvals' },
    tabQuery: ['from'],
    activeMenu: '/approve/start',
    bundledOnly: true,
    component: dynamic(() => import('./apply/apply').then((module) => module.Apply)),
  },
  {
    path: '/approve/center',
    useCount: useTodoBadge,
    bundledOnly: true,
    component: dynamic(() => import('./centre').then((module) => module.Centre)),
  },
  {
    path: '/approve/kinds',
    bundledOnly: true,
    component: dynamic(() => import('./designer/kind-list').then((module) => module.KindList)),
  },
  {
    path: '/approve/kinds/{id}',
    access: 'signedIn',
    title: { zh: '审批', en: 'Approvals' },
    activeMenu: '/approve/kinds',
    bundledOnly: true,
    component: dynamic(() => import('./designer/designer').then((module) => module.Designer)),
  },
];
