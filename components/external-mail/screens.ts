import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';
import { PARAMETER_NAMES } from './parameters';

export const externalMailScreens: Screen[] = [
  {
    path: '/externalMail/write',
    tabQuery: [...PARAMETER_NAMES],
    component: dynamic(() => import('./write-screen').then((module) => module.WriteScreen)),
  },
  {
    path: '/externalMail/sent',
    component: dynamic(() => import('./sent-records').then((module) => module.SentRecords)),
  },
  {
    path: '/externalMail/templates',
    bundledOnly: true,
    component: dynamic(() =>
      import('./templates/template-list').then((module) => module.TemplateList),
    ),
  },
];
