import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const systemSenderScreens: Screen[] = [
  {
    path: '/system/mailSender',
    bundledOnly: true,
    component: dynamic(() => import('./system-sender').then((module) => module.SystemSender)),
  },
];
