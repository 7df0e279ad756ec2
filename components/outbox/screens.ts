import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const outboxScreens: Screen[] = [
  {
    path: '/system/outbox',
    bundledOnly: true,
    component: dynamic(() => import('./outbox-list').then((module) => module.OutboxList)),
  },
];
