import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const noticeScreens: Screen[] = [
  {
    path: '/system/notice',
    bundledOnly: true,
    component: dynamic(() => import('./editing/notice-list').then((module) => module.NoticeList)),
  },
];
