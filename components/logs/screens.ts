import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const logScreens: Screen[] = [
  {
    path: '/system/loginLog',
    bundledOnly: true,
    component: dynamic(() => import('./sign-in-log').then((module) => module.SignInLog)),
  },
  {
    path: '/system/operLog',
    bundledOnly: true,
    component: dynamic(() => import('./access-log').then((module) => module.AccessLog)),
  },
  {
    path: '/system/audit',
    bundledOnly: true,
    component: dynamic(() => import('./audit-log').then((module) => module.AuditLog)),
  },
];
