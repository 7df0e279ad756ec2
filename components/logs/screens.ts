import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const logScreens: Screen[] = [
  {
    path: '/system/audit',
    bundledOnly: true,
    component: dynamic(() => import('./audit-log').then((module) => module.AuditLog)),
  },
];
