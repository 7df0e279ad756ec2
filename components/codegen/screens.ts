import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const codegenScreens: Screen[] = [
  {
    path: '/system/codegen',
    bundledOnly: true,
    component: dynamic(() => import('./generator-list').then((module) => module.GeneratorList)),
  },
  {
    path: '/codegen/edit/{tableId}',
    pattern: { tableId: /^\d+$/ },
    access: 'signedIn',
    bundledOnly: true,
    activeMenu: '/system/codegen',
    title: { zh: '生成配置', en: 'Generator settings' },
    component: dynamic(() => import('./generator-screen').then((module) => module.GeneratorScreen)),
  },
];
