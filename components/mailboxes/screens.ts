import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const mailboxScreens: Screen[] = [
  {
    path: '/system/mailbox',
    bundledOnly: true,
    component: dynamic(() => import('./mailbox-list').then((module) => module.MailboxList)),
  },
];
