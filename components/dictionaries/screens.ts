import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const dictionaryScreens: Screen[] = [
  {
    path: '/system/dict',
    bundledOnly: true,
    component: dynamic(() => import('./type-list').then((module) => module.TypeList)),
  },
  // An existing server has no call for the types, so there the entries are listed together.
  {
    path: '/system/dict',
    component: dynamic(() => import('./entry-list').then((module) => module.AllEntries)),
  },
  {
    path: '/system/dict-data/index/{id}',
    access: 'signedIn',
    activeMenu: '/system/dict',
    title: { zh: '字典数据', en: 'Dictionary entries' },
    component: dynamic(() => import('./entry-list').then((module) => module.EntryList)),
  },
];
