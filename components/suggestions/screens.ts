import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const BOXES = '/welfare/suggestionBox';

export const suggestionScreens: Screen[] = [
  {
    path: BOXES,
    bundledOnly: true,
    component: dynamic(() => import('./box-list').then((module) => module.BoxList)),
  },
  {
    path: `${BOXES}/{boxId}`,
    pattern: { boxId: /^\d+$/ },
    access: 'signedIn',
    title: { zh: '意见箱', en: 'Suggestion box' },
    activeMenu: BOXES,
    bundledOnly: true,
    component: dynamic(() => import('./box-screen').then((module) => module.BoxScreen)),
  },
];
