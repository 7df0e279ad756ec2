import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';

export const greetingScreens: Screen[] = [
  {
    path: '/welfare/wish',
    component: dynamic(() => import('./greeting-list').then((module) => module.GreetingList)),
  },
  {
    path: '/welfare/template',
    component: dynamic(() =>
      import('./templates/template-list').then((module) => module.TemplateList),
    ),
  },
  {
    path: '/welfare/calendar',
    bundledOnly: true,
    component: dynamic(() =>
      import('./calendar/greeting-calendar').then((module) => module.GreetingCalendar),
    ),
  },
  {
    path: '/welfare/event',
    bundledOnly: true,
    component: dynamic(() => import('./events/event-list').then((module) => module.EventList)),
  },
  {
    path: '/welfare/optOut',
    bundledOnly: true,
    component: dynamic(() => import('./opt-out-list').then((module) => module.OptOutList)),
  },
];
