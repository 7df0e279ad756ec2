import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const sessionScreens: Screen[] = [
  {
    path: '/resetPwd',
    access: 'signedIn',
    isSearchable: true,
    bundledOnly: true,
    title: { zh: '修改密码', en: 'Change password' },
    component: dynamic(() => import('./change-password').then((module) => module.ChangePassword)),
  },
];
