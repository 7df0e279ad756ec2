import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const calendarScreens: Screen[] = [
  {
    path: '/organization/calendar',
    bundledOnly: true,
    component: dynamic(() => import('./work-calendar').then((module) => module.WorkCalendar)),
  },
];
