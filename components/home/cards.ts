import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';

/**
 * What needs this person today, most pressing first. A feature joins by adding its component here,
 * which renders any number of cards, each linking to the work, and none when it has nothing to say.
 */
export const HOME_CARDS: Record<string, ComponentType> = {
  setUp: dynamic(() => import('@/components/set-up/public').then((module) => module.Checklist)),
  calendar: dynamic(() =>
    import('@/components/calendar/public').then((module) => module.MissingYear),
  ),
  slides: dynamic(() => import('@/components/slides/public').then((module) => module.Slideshow)),
  approvals: dynamic(() =>
    import('@/components/approvals/public').then((module) => module.TodoCard),
  ),
  meetings: dynamic(() =>
    import('@/components/meetings/public').then((module) => module.TodayCard),
  ),
  checklists: dynamic(() =>
    import('@/components/checklists/public').then((module) => module.TasksCard),
  ),
  mail: dynamic(() => import('@/components/mail/public').then((module) => module.UnreadCards)),
  systems: dynamic(() => import('@/components/systems/public').then((module) => module.Launcher)),
};
