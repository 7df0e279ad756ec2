import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const dictionaryScreens: Screen[] = [
  {
    path: '/system/dict',
    bundledOnly: true,
    component: dynamic(() => import('./type-list').then((module) => module.TypeList)),
  },
  {
    path: '/system/dict-data/index/{id}',
    access: 'signedIn',
    activeMenu: '/system/dict',
    title: { zh: '字典数据', en: 'Dictionary entries' },
    component: dynamic(() => import('./entry-list').then((module) => module.EntryList)),
  },
];
