import dynamic from 'next/dynamic';
import { ARRANGE_MENU } from '@/components/shell/own-menu';
import type { Screen } from '@/components/ui/screen';

export const ownMenuScreens: Screen[] = [
  {
    path: ARRANGE_MENU,
    access: 'signedIn',
    title: { zh: '自定义菜单', en: 'Customise menu' },
    isSearchable: true,
    bundledOnly: true,
    component: dynamic(() => import('./arrange-menu').then((module) => module.ArrangeMenu)),
  },
];
