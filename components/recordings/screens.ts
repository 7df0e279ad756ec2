import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const recordingScreens: Screen[] = [
  {
    path: '/meeting/record',
    aliases: ['/metRecord'],
    access: 'signedIn',
    title: { zh: '会议录音', en: 'Recordings' },
    component: dynamic(() => import('./library').then((module) => module.Library)),
  },
];
