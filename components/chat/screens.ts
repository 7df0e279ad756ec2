import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const chatScreens: Screen[] = [
  {
    path: '/welfare/noticeGroup',
    component: dynamic(() => import('./group-list').then((module) => module.GroupList)),
  },
  {
    path: '/dingMsgRecord',
    bundledOnly: true,
    component: dynamic(() => import('./chat-log').then((module) => module.ChatLog)),
  },
];
