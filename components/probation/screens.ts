import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

const LIST = '/organization/probationEvaluation';

const either = {
  access: 'signedIn',
  title: { zh: '转正评估', en: 'Probation' },
  activeMenu: LIST,
  bundledOnly: true,
  component: dynamic(() => import('./probation').then((module) => module.Probation)),
} satisfies Partial<Screen>;

export const probationScreens: Screen[] = [
  { ...either, path: LIST, tabQuery: ['from'] },
  { ...either, path: `${LIST}/{id}` },
];
