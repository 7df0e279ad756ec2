import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';
import { MY_MESSAGES } from './address';

export const messageScreens: Screen[] = [
  {
    path: MY_MESSAGES,
    access: 'signedIn',
    isSearchable: true,
    title: { zh: '我的消息', en: 'My messages' },
    bundledOnly: true,
    component: dynamic(() => import('./message-list').then((module) => module.MessageList)),
  },
];
